/** The two ways to make a sentence heard. Each ends at once when `hushed`. */

const PACE = 0.85;
/** Slower than any voice. Some browsers never say that they have finished. */
const LONGEST_MS_PER_CHAR = 400;
const SPARE_MS = 3000;
const WAIT_FOR_AUDIO_MS = 20_000;
const WAIT_FOR_VOICES_MS = 1000;

/** Whether the audio could be played. */
export function playAudio(url: string, hushed: AbortSignal): Promise<boolean> {
  const audio = new Audio(url);
  return new Promise((resolve) => {
    const late = setTimeout(() => end(false), WAIT_FOR_AUDIO_MS);
    const stop = () => end(true);
    function end(played: boolean) {
      clearTimeout(late);
      hushed.removeEventListener("abort", stop);
      audio.pause();
      resolve(played);
    }
    hushed.addEventListener("abort", stop);
    audio.onended = stop;
    audio.onerror = () => end(false);
    audio.play().then(
      () => clearTimeout(late),
      () => end(false),
    );
  });
}

/** Does nothing if the browser has no voice for the language. */
export async function sayInBrowser(text: string, language: string, hushed: AbortSignal): Promise<void> {
  const voice = await voiceFor(language);
  // Chrome cuts a long utterance short, so each sentence is its own.
  for (const sentence of text.split(/(?<=[.!?])\s+/)) {
    if (voice && !hushed.aborted) await saySentence(sentence, voice, hushed);
  }
}

/** One on this device if there is one, since the others send the text to the browser's maker. */
async function voiceFor(language: string): Promise<SpeechSynthesisVoice | undefined> {
  if (!globalThis.speechSynthesis) return;
  if (!speechSynthesis.getVoices().length) {
    await new Promise((resolve) => {
      speechSynthesis.addEventListener("voiceschanged", resolve, { once: true });
      setTimeout(resolve, WAIT_FOR_VOICES_MS);
    });
  }
  const voices = speechSynthesis.getVoices().filter(({ lang }) => lang.split(/[-_]/)[0] === language);
  return voices.find(({ localService }) => localService) ?? voices[0];
}

function saySentence(text: string, voice: SpeechSynthesisVoice, hushed: AbortSignal): Promise<void> {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: PACE });
  return new Promise((resolve) => {
    const late = setTimeout(end, SPARE_MS + LONGEST_MS_PER_CHAR * text.length);
    function end() {
      clearTimeout(late);
      hushed.removeEventListener("abort", end);
      Object.assign(utterance, { onend: null, onerror: null });
      speechSynthesis.cancel();
      resolve();
    }
    hushed.addEventListener("abort", end);
    speechSynthesis.speak(Object.assign(utterance, { onend: end, onerror: end }));
  });
}
