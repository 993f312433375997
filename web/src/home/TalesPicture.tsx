const STAR = "M0-10C1-4 4-1 10 0 4 1 1 4 0 10-1 4-4 1-10 0-4-1-1-4 0-10z";
const STARS = [
  [52, 46, 0.9],
  [118, 92, 0.5],
  [142, 32, 0.6],
  [372, 112, 0.7],
  [396, 30, 0.45],
  [492, 104, 0.55],
  [260, 52, 1.1],
  [214, 74, 0.5],
  [306, 74, 0.5],
] as const;
const TREES = [
  [34, 1.25],
  [88, 0.85],
  [436, 0.8],
  [490, 1.15],
] as const;

/** A child with both arms up, in a mirror in a wood at night. */
export function TalesPicture() {
  return (
    <svg viewBox="0 0 520 250" aria-hidden="true" className="w-full bg-linear-to-b from-indigo-950 to-violet-800">
      <path d="M462 30a28 28 0 1 0 14 44 25 25 0 0 1-14-44z" fill="#fef3c7" />
      <path d="M0 206q110-44 260-6t260-10v60H0z" fill="#3730a3" />
      {TREES.map(([x, scale]) => (
        <path
          key={x}
          d="M0-96 22-56H12L32-22H5V0H-5V-22H-32L-12-56H-22z"
          transform={`translate(${x} 232) scale(${scale})`}
          fill="#1e1b4b"
        />
      ))}
      <path d="M0 226q130-20 260 2t260-4v26H0z" fill="#1e1b4b" />
      <ellipse cx="260" cy="126" rx="98" ry="116" fill="#fcd34d" opacity="0.15" />
      <ellipse cx="260" cy="126" rx="82" ry="100" fill="#6d5bd0" stroke="#fcd34d" strokeWidth="8" />
      {STARS.map(([x, y, scale]) => (
        <path key={`${x} ${y}`} d={STAR} transform={`translate(${x} ${y}) scale(${scale})`} fill="#fde68a" />
      ))}
      <g fill="none" strokeLinecap="round" strokeLinejoin="round">
        <path d="m252 166-9 36m25-36 9 36" stroke="#1e1b4b" strokeWidth="13" />
        <path d="m248 134-19-16-6-24m49 40 19-16 6-24" stroke="#e8b48a" strokeWidth="10" />
        <path d="M260 140v18" stroke="#34d399" strokeWidth="34" />
        <circle cx="260" cy="104" r="19" fill="#e8b48a" />
        <path d="M241 103a19 19 0 0 1 38 0q-14-2-23-10-5 8-15 10z" fill="#422006" />
        <path d="M253 105v1m14-1v1m-12 6q5 5 10 0" stroke="#422006" strokeWidth="2.5" />
      </g>
    </svg>
  );
}
