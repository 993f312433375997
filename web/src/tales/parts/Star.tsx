import type { SVGProps } from "react";

/** A plump five-pointed star, about 20 units wide, centred on the origin. */
export function Star(props: SVGProps<SVGPathElement>) {
  return (
    <path
      d="M0-9 2.9-3.9 8.6-2.8 4.6 1.5 5.3 7.3 0 4.9-5.3 7.3-4.6 1.5-8.6-2.8-2.9-3.9Z"
      fill="currentColor"
      stroke="currentColor"
      strokeWidth="2"
      strokeLinejoin="round"
      {...props}
    />
  );
}
