/** The wood at dusk behind everything. It does not move: redrawing the whole screen would take cores from the voice. */

import { type Ref, useEffect, useRef } from "react";

/** Spreads points evenly but without a pattern, the same way on every visit. */
const scatter = (count: number) =>
  Array.from({ length: count }, (_, id) => ({ id, x: (id * 0.618034) % 1, y: (id * id * 0.3247 + 0.13) % 1 }));

const FIR = "M0-150 32-92H18L48-40H28L62 14H8V40H-8V14H-62L-28-40H-48L-18-92H-32Z";

const SIZE = { width: 1280, height: 720 };

/** Painted on to a canvas once, since a browser would run the drawing's filter again at every redraw. */
export function Forest() {
  const drawing = useRef<SVGSVGElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!drawing.current) return;
    const painting = new Image();
    painting.onload = () => canvas.current?.getContext("2d")?.drawImage(painting, 0, 0);
    painting.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing.current))}`;
  }, []);
  return (
    <div aria-hidden className="absolute inset-0 -z-10 overflow-hidden bg-indigo-950">
      <canvas ref={canvas} {...SIZE} className="size-full scale-102 object-cover object-bottom" />
      <div hidden>
        <Drawing ref={drawing} />
      </div>
    </div>
  );
}

function Drawing({ ref }: { ref: Ref<SVGSVGElement> }) {
  return (
    <svg ref={ref} viewBox="0 0 1600 900" {...SIZE} aria-hidden>
      <linearGradient id="dusk" x2="0" y2="1">
        <stop stopColor="#1b1650" />
        <stop offset="0.38" stopColor="#55308f" />
        <stop offset="0.6" stopColor="#c2649a" />
        <stop offset="0.74" stopColor="#fbb47a" />
      </linearGradient>
      <radialGradient id="glow">
        <stop stopColor="#fef9c3" />
        <stop offset="0.2" stopColor="#fde68a" stopOpacity="0.55" />
        <stop offset="1" stopColor="#fde68a" stopOpacity="0" />
      </radialGradient>
      {/* Wandering edges, pooled pigment and paper grain, as in the story's own pictures. */}
      <filter
        id="watercolor"
        x="0"
        y="0"
        width="1600"
        height="900"
        filterUnits="userSpaceOnUse"
        colorInterpolationFilters="sRGB"
      >
        <feTurbulence type="fractalNoise" baseFrequency="0.04" />
        <feDisplacementMap in="SourceGraphic" scale="9" xChannelSelector="R" yChannelSelector="G" result="wet" />
        <feTurbulence type="fractalNoise" baseFrequency="0.005 0.008" numOctaves="3" seed="7" result="pools" />
        <feTurbulence type="fractalNoise" baseFrequency="0.35" />
        <feComposite in2="pools" operator="arithmetic" k2="0.25" k3="0.75" />
        <feColorMatrix values="1 0 0 0 0  0.85 0.15 0 0 0  0.85 0 0.15 0 0  0 0 0 0 1" />
        <feComposite in="wet" operator="arithmetic" k1="0.9" k2="0.55" k3="0.2" k4="-0.07" />
      </filter>
      <rect width="1600" height="900" fill="url(#dusk)" />
      <g filter="url(#watercolor)">
        <rect width="1600" height="900" fill="url(#dusk)" />
        {scatter(90).map(({ id, x, y }) => (
          <circle key={id} cx={1600 * x} cy={430 * y} r={1 + (id % 3) * 0.7} fill="#fff" opacity={0.9 - 0.7 * y} />
        ))}
        <circle cx="900" cy="85" r="190" fill="url(#glow)" opacity="0.45" />
        <path d="M905 30a56 56 0 1 0 48 80 48 48 0 0 1-48-80Z" fill="#fef3c7" />
        <path d="M0 560Q260 470 560 570T1100 550 1600 540V900H0Z" fill="#7a4b9c" />
        {scatter(26).map(({ id, x, y }) => (
          <path
            key={id}
            d={FIR}
            transform={`translate(${1600 * x} ${610 + 25 * y}) scale(${0.5 + 0.5 * y})`}
            fill="#453a86"
          />
        ))}
        <path d="M0 585H1600V900H0Z" fill="#453a86" />
        <path d="M0 640Q380 580 800 650T1600 620V900H0Z" fill="#1f5563" />
        {[1, -1].map((side) => (
          <g key={side} transform={`translate(${800 - 800 * side}) scale(${side} 1)`}>
            <path d={FIR} transform="translate(150 640) scale(1.6)" fill="#1c4258" />
            <path d={FIR} transform="translate(20 680) scale(2.9)" fill="#132f45" />
          </g>
        ))}
        <path d="M0 740Q420 680 820 750T1600 720V900H0Z" fill="#12403f" />
        {["translate(60 850) scale(1.3)", "translate(118 872) scale(0.8)", "translate(1535 860) scale(1.2)"].map(
          (place) => (
            <g key={place} transform={place}>
              <rect x="-9" y="-32" width="18" height="36" rx="8" fill="#fdebd0" />
              <path d="M-36-26Q-30-66 0-66T36-26Q0-18-36-26Z" fill="#f0616d" />
              <path d="M-16-40h.1M4-54h.1M18-36h.1" stroke="#fff" strokeWidth="10" strokeLinecap="round" />
            </g>
          ),
        )}
      </g>
      {scatter(24).map(({ id, x, y }) => (
        <circle key={id} cx={1600 * x + 30} cy={400 + 420 * y} r={12 + (id % 4) * 4} fill="url(#glow)" />
      ))}
    </svg>
  );
}
