import type { BookCover } from "./wire.ts";

/** As on the printed book. It takes its size from its parent's width. */
export function Cover({ book }: { book: BookCover }) {
  return (
    <span className="@container block">
      <span className="relative flex aspect-square flex-col overflow-hidden rounded-l-[2cqw] rounded-r-[6cqw] bg-[#2b2460] shadow-[1.2cqw_1.2cqw_0_#fdf8ec,2.2cqw_2.2cqw_0_#1e1b4b,0_4cqw_8cqw_#0007]">
        <span className="h-[68%] shrink-0 overflow-hidden rounded-b-[50%_9%] border-b-[1cqw] border-amber-300">
          <img src={book.picture_url} alt="" loading="lazy" className="size-full scale-110 object-cover" />
        </span>
        <span className="m-auto line-clamp-2 px-[8cqw] text-center text-[10.5cqw] leading-[1.1] font-semibold text-amber-50">
          {book.title}
        </span>
        <span className="absolute inset-y-0 w-[5cqw] border-r-[0.5cqw] border-white/30 bg-black/25" />
      </span>
    </span>
  );
}
