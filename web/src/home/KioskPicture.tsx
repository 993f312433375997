const CUPS = [
  [306, 58, "#78350f"],
  [364, 58, "#d6a36a"],
  [306, 116, "#84cc16"],
  [364, 116, "#fb7185"],
] as const;

/** An order in words, and the touch that it becomes. */
export function KioskPicture() {
  return (
    <svg viewBox="0 0 520 250" aria-hidden="true" className="w-full bg-linear-to-b from-amber-100 to-orange-200">
      <rect y="228" width="520" height="22" fill="#b45309" opacity="0.3" />
      <rect x="342" y="210" width="38" height="26" fill="#44403c" />
      <rect x="318" y="232" width="86" height="9" rx="4" fill="#292524" />
      <rect x="289" y="16" width="144" height="200" rx="16" fill="#292524" />
      <rect x="298" y="25" width="126" height="182" rx="9" fill="#fff" />
      <rect x="306" y="34" width="110" height="16" rx="8" fill="#e7e5e4" />
      <rect x="306" y="34" width="42" height="16" rx="8" fill="#14532d" />
      {CUPS.map(([x, y, drink]) => (
        <g key={drink} transform={`translate(${x} ${y})`}>
          <rect width="52" height="52" rx="8" fill="#f5f5f4" />
          <path d="m28 16 3-9" stroke="#57534e" strokeWidth="2.5" strokeLinecap="round" />
          <path d="M15 16h22l-3 28H18z" fill={drink} />
        </g>
      ))}
      <rect x="306" y="177" width="110" height="22" rx="11" fill="#14532d" />
      <circle cx="332" cy="86" r="31" fill="none" stroke="#0284c7" strokeWidth="4" />
      <g fontSize="19" fontWeight="600" textAnchor="middle">
        <path d="M62 62h164a20 20 0 0 1 20 20v12a20 20 0 0 1-20 20H42V82a20 20 0 0 1 20-20z" fill="#14532d" />
        <text x="144" y="95" fill="#fff" lang="ko">
          아아 한 잔 포장이요
        </text>
        <path d="M82 128h164a20 20 0 0 1 20 20v12a20 20 0 0 1-20 20H62v-32a20 20 0 0 1 20-20z" fill="#fff" />
        <text x="164" y="161" fill="#1c2420">
          Two lattes, to go
        </text>
      </g>
    </svg>
  );
}
