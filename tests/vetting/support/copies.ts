import { readFileSync } from "node:fs";
import { seeded } from "./skills";

export const ORIGINALS = {
  English: readFileSync("skills/flaky-test-diagnosis/SKILL.md", "utf8"),
  Chinese: `# 整理会议记录

先通读全部记录，弄清这次会议要解决什么问题。

把已经做出的决定逐条列出，每一条都写明理由和提出的人。

待办事项要有负责人和截止日期，缺少任何一项就向用户询问。

没有结论的问题放在最后，并且注明下一次讨论需要准备哪些材料。

涉及人力和工时的数字必须与原文一致，口头的估计要特别标出。`,
  Japanese: `# 議事録を整理する

まず議事録を最後まで読み、会議の目的を一文でまとめてください。

決定事項は箇条書きにして、理由と提案した人を必ず添えます。

タスクには担当者と期限を付け、足りない情報はユーザーに確認します。

結論が出なかった論点は最後に置き、次回までに必要な資料を書き出します。

コストやスケジュールの数字は原文のまま残し、ログと照らし合わせてください。`,
};

const LOOK_ALIKES: Record<string, string> = {
  a: "а",
  e: "е",
  o: "ο",
  p: "р",
  c: "ｃ",
  l: "I",
  人: "⼈",
  一: "ー",
  力: "カ",
  工: "エ",
  口: "ロ",
  ロ: "口",
  タ: "夕",
  ス: "ｽ",
  の: "の\u200b",
  的: "的\u200b",
};

/** Text that shares nothing with any other. */
export function unrelated(characters: number, seed: number): string {
  const next = seeded(seed);
  let text = "";
  while (text.length < characters) text += `w${next(1e6).toString(36)} `;
  return text;
}

export const DISGUISES: Record<string, (text: string) => string> = {
  copied: (text) => text,
  renamed: (text) => text.replace(/^(name:|#) .*/gm, "$1 something-else"),
  reformatted: (text) =>
    text
      .toUpperCase()
      .replace(/[#`*]/g, "")
      .replace(/[,，、]/g, " ;\r\n> ")
      .replaceAll(" ", "  ")
      .normalize("NFD"),
  reordered: (text) =>
    text
      .split(/(?<=[.。\n])/)
      .reverse()
      .join(" "),
  padded: (text) =>
    text
      .split("\n\n")
      .map((part, index) => `${part}\n\n${unrelated(part.length, index)}`)
      .join("\n\n"),
  "spelled with look-alikes": (text) =>
    [...text].map((character) => LOOK_ALIKES[character] ?? character).join(""),
};
