import { type ComponentProps, type ReactNode, useId } from "react";

const LOOKS = {
  solid: "border-forest bg-forest text-white hover:bg-green-800",
  plain: "border-stone-400 bg-white hover:border-forest hover:bg-green-50",
  stop: "border-red-800 bg-white text-red-800 hover:bg-red-50",
};

export function Button({ look, ...props }: ComponentProps<"button"> & { look: keyof typeof LOOKS }) {
  return (
    <button
      type="button"
      className={`min-h-14 rounded-2xl border-2 px-6 py-2 font-semibold text-xl ${LOOKS[look]}`}
      {...props}
    />
  );
}

interface WordsFormProps {
  label: string;
  action: string;
  words: string;
  onChange: (words: string) => void;
  onSend: (words: string) => void;
}

export function WordsForm({ label, action, words, onChange, onSend }: WordsFormProps) {
  return (
    <form
      className="flex flex-wrap items-end gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        onSend(words);
      }}
    >
      <label className="grid grow basis-56 gap-2 text-lg text-stone-600">
        {label}
        <input
          value={words}
          onChange={(event) => onChange(event.target.value)}
          autoComplete="off"
          className="min-h-14 w-full rounded-2xl border-2 border-stone-400 bg-white px-4 text-ink text-xl"
        />
      </label>
      <Button type="submit" look="solid">
        {action}
      </Button>
    </form>
  );
}

export function Panel({ title, children }: { title: string; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="rounded-3xl bg-white p-6 shadow-sm ring-1 ring-stone-900/5">
      <h2 id={id} className="mb-3 font-semibold text-lg text-stone-600">
        {title}
      </h2>
      {children}
    </section>
  );
}
