/** One remembered string. A browser may refuse storage, and then nothing is remembered. */
export function remembered(where: "localStorage" | "sessionStorage", key: string) {
  function ifAllowed<T>(use: (storage: Storage) => T): T | null {
    try {
      return use(window[where]);
    } catch {
      return null;
    }
  }
  return {
    get: () => ifAllowed((storage) => storage.getItem(key)),
    set: (value: string) => void ifAllowed((storage) => storage.setItem(key, value)),
    forget: () => void ifAllowed((storage) => storage.removeItem(key)),
  };
}
