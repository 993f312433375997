/** An emoji, for a child who cannot read the words beside it. */
export function Picture({ of, className = "" }: { of: string; className?: string }) {
  return (
    <span aria-hidden className={`tales-picture ${className}`}>
      {of}
    </span>
  );
}
