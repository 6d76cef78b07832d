/** Kana come first, since Japanese also uses Han characters. */
const SCRIPTS = [
  ["ko", /\p{Script=Hangul}/gu],
  ["ja", /[\p{Script=Hiragana}\p{Script=Katakana}]/gu],
  ["zh", /\p{Script=Han}/gu],
] as const;
const SAMPLE_CHARACTERS = 2000;
/** Below this share, the script is only quoted. */
const LEAST_SHARE = 0.08;

/** Attributes for the element around a user's text. The language picks the right forms of Han characters. */
export function writtenIn(text: string): { dir: "auto"; lang: string | undefined } {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const script = SCRIPTS.find(
    ([, letters]) => (sample.match(letters)?.length ?? 0) > LEAST_SHARE * sample.length,
  );
  return { dir: "auto", lang: script?.[0] };
}
