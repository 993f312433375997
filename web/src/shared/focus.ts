/** As a `ref`, gives an element the focus when it appears. */
export const focusOnArrival = (element: HTMLElement | null) => element?.focus();
