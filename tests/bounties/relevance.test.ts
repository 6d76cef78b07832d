import fc from "fast-check";
import { judgeRelevance } from "@/lib/bounties/relevance/relevance";
import { BOUNTY_SKILL } from "@/scripts/demo/bounty-skill";
import { SAMPLE_SKILL } from "@/scripts/demo/sample-skill";

const CONFLICTS = {
  title: "Resolve merge conflicts",
  description: "Keep both sides' intent in a rebase, and regenerate lockfiles.",
};
const rule = (bounty: typeof CONFLICTS, text: string) => judgeRelevance(bounty, text).ruling;

// Each is a bounty on backups, an answer to it, and a recipe.
const LANGUAGES = {
  Spanish: [
    "Restaurar copias de seguridad",
    "Comprobar que la copia de una base de datos se puede restaurar.",
    "Descarga la copia más reciente del servidor.\nRestaura los datos en una base vacía.\nComprueba las filas de cada tabla de la base restaurada.\nSi faltan datos, repite con la copia anterior.",
    "Corta las patatas y la cebolla.\nBate los huevos con una pizca de sal para la tortilla.",
  ],
  Russian: [
    "Восстановление резервной копии",
    "Проверить, что резервную копию базы можно восстановить.",
    "Скачайте последнюю резервную выгрузку с сервера.\nВосстановите её в пустую базу.\nПроверьте строки в восстановленной базе.\nЕсли резервная версия повреждена, проверьте предыдущую.",
    "Нарежьте картофель и лук.\nВзбейте яйца с солью.",
  ],
  Chinese: [
    "数据库备份恢复",
    "验证备份可以恢复。",
    "先下载最新的备份文件。\n把文件恢复到空的数据库。\n验证每张表的行数。\n如果数据库缺少记录，改用上一份备份再次恢复并验证。",
    "把土豆和洋葱切成小块。\n鸡蛋加盐打散后下锅。",
  ],
  Japanese: [
    "バックアップの復元",
    "データベースを復元できるか検証する。",
    "最新のバックアップを取得します。\n空のデータベースに展開して復元します。\n行数を検証してください。\n失敗したら前日のバックアップで再び復元します。",
    "野菜を小さく切ります。\n卵に塩を加えて混ぜます。",
  ],
  Korean: [
    "백업 복원 점검",
    "데이터베이스 백업을 복원할 수 있는지 점검한다.",
    "최신 백업을 내려받는다.\n빈 데이터베이스에 파일을 복원한다.\n행의 개수를 점검한다.\n실패하면 이전 백업으로 다시 복원하고 로그를 점검한다.",
    "감자와 양파를 썬다.\n달걀에 소금을 넣고 젓는다.",
  ],
} as const;

test.each(Object.entries(LANGUAGES))(
  "in %s, an answer passes, a recipe fails, and another language is left to a reader",
  (_, texts) => {
    const [title, description, answer, recipe] = texts;
    expect(
      [answer, recipe, SAMPLE_SKILL.skill_content].map((text) => rule({ title, description }, text)),
    ).toEqual(["relevant", "off_topic", "unclear"]);
    expect(rule(CONFLICTS, answer)).toBe("unclear");
  },
);

const SHORT_SKILL = `# Commit messages

1. Run \`git diff --staged\` and read the whole change.
2. Choose a type: feat, fix, docs, refactor, test or chore.
3. Write a subject under 72 characters in the imperative mood.
4. In the body, explain why the change was needed.
5. If the diff mixes two topics, split it first.
6. Never commit secrets or generated files.
`;

test.each([
  ["Git commit message skill", "Write good commit messages following Conventional Commits.", "relevant"],
  [
    "Conventional commits",
    "I want my agent to produce consistent commit messages from the staged diff.",
    "relevant",
  ],
  ["SQL query optimization", "A skill that helps optimize slow PostgreSQL queries.", "off_topic"],
])("a short skill that says each thing once is judged on that: %s", (title, description, ruling) =>
  expect(rule({ title, description }, SHORT_SKILL)).toBe(ruling),
);

test("a bounty of a word or two rejects nothing", () => {
  const bounty = { title: "Rebase", description: "A rebase skill, please." };
  expect([BOUNTY_SKILL, SAMPLE_SKILL].map(({ skill_content }) => rule(bounty, skill_content))).toEqual([
    "relevant",
    "unclear",
  ]);
});

test.each([
  ["as a heading and a first paragraph", `# ${CONFLICTS.title}\n\n${CONFLICTS.description}\n`],
  ["many times", `${CONFLICTS.title}. ${CONFLICTS.description}\n`.repeat(20)],
  [
    "in comments",
    "<!-- resolve each merge here -->\n<!-- conflicts and rebase notes -->\n<!-- resolve other merge conflicts too -->\n",
  ],
])("the bounty's text pasted %s does not make other work relevant", (_, pasted) => {
  expect(rule(CONFLICTS, BOUNTY_SKILL.skill_content)).toBe("relevant");
  expect(rule(CONFLICTS, SAMPLE_SKILL.skill_content.replace("## Steps", `${pasted}\n## Steps`))).toBe(
    "off_topic",
  );
});

test("any text scores from 0 to 1, and the bounty alone never passes", () => {
  const text = fc.string({ unit: "grapheme", maxLength: 60 });
  const property = fc.property(text, text, text, (title, description, body) => {
    const { score } = judgeRelevance({ title, description }, body);
    return (
      score >= 0 && score <= 1 && rule({ title, description }, `${title}\n${description}`) !== "relevant"
    );
  });
  expect(() => fc.assert(property, { seed: 5 })).not.toThrow();
});
