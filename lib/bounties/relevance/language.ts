const SCRIPTS = [
  "Hiragana",
  "Hangul",
  "Han",
  "Cyrillic",
  "Greek",
  "Arabic",
  "Hebrew",
  "Devanagari",
  "Thai",
].map((name) => ({
  name,
  letters: new RegExp(String.raw`\p{sc=${name}}`, "gu"),
}));
/** Technical writing in any script is full of Latin letters, so a small share marks the language. */
const LEAST_SCRIPT_SHARE = 0.05;

const COMMON_WORDS = Object.entries({
  english: "the and of to for with that is it when",
  spanish: "el los las del y con por para que una",
  portuguese: "os não uma com para que ao dos em é",
  french: "le les des du et pour avec dans une est",
  german: "der das und mit für ist nicht ein eine zu",
  italian: "il gli di che per della non una con è",
  dutch: "het een van voor niet op met zijn dat en",
  polish: "się nie jest oraz dla że na w z lub",
  turkish: "ve bir için ile bu veya olarak her değil",
  indonesian: "yang dan untuk dengan ini tidak dari atau pada",
  vietnamese: "và của các là cho không với trong khi một",
}).map(([name, words]) => ({ name, words: new Set(words.split(" ")) }));

/** A rough name for a text's language, good only for telling whether two texts can share words. A few bare keywords pass for English. */
export function languageOf(text: string): string {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  const script = SCRIPTS.find(
    (each) => (text.match(each.letters)?.length ?? 0) > letters * LEAST_SCRIPT_SHARE,
  );
  if (script) return script.name;

  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const counts = COMMON_WORDS.map(({ name, words: common }) => ({
    name,
    count: words.filter((word) => common.has(word)).length,
  }));
  const best = counts.reduce((leader, each) => (each.count > leader.count ? each : leader));
  return best.count * 100 < words.length && words.length > 50 ? "other" : best.name;
}
