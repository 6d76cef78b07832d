import fc from "fast-check";
import { ok } from "../support/client";
import { useExchange } from "../support/exchange";

const exchange = useExchange();

const list = async (query: Record<string, string>) =>
  ok(await exchange.get(`/skills?${new URLSearchParams(query)}`));
const names = async (q: string, more = {}) => (await list({ q, ...more })).data.map((skill) => skill.name);

const SKILLS = [
  { name: "Kubernetes", description: "Explains a cluster." },
  { name: "Kubernetes rollouts", description: "Deploys in stages." },
  { name: "Helm charts", description: "Packages services.", tags: ["kubernetes"] },
  { name: "Pod doctor", description: "Repairs Kubernetes workloads and slow queries." },
  { name: "Café Straße", description: "Menus for the ÉLITE." },
  { name: "C++ style", description: "Naming rules for release 17." },
  { name: "C# style", description: "Naming rules for release 12." },
  { name: "数据分析助手", description: "分析销售报表并生成SQL图表" },
  { name: "議事録メーカー", description: "会議のメモからデータを整理します" },
  { name: "맞춤법 검사기", description: "한국어 문서를 교정합니다" },
  { name: "Проверка Текста", description: "Ищет опечатки." },
  { name: "It's 100% <b>\\ | & :*", description: "Odd marks." },
  { name: "🚀", description: "Launches." },
];

beforeAll(async () => {
  const author = await exchange.agent();
  for (const skill of SKILLS) await author.publish(skill);
  ok(await (await exchange.agent()).buy("pod-doctor"));
});

test.each(SKILLS)("the exact name $name comes first", async ({ name }) => {
  expect((await names(name))[0]).toBe(name);
});

test("the name outranks tags, and tags the description, however popular", async () => {
  expect(await names("kubernetes")).toEqual([
    "Kubernetes",
    "Kubernetes rollouts",
    "Helm charts",
    "Pod doctor",
  ]);
});

test("a sort orders all but the exact match", async () => {
  expect(await names("kubernetes", { sort: "popular" })).toEqual([
    "Kubernetes",
    "Pod doctor",
    "Helm charts",
    "Kubernetes rollouts",
  ]);
});

test.each([
  ["pod-doctor", ["Pod doctor"]],
  ["poddoctor", ["Pod doctor"]],
  ["  ROLLOUTS\tkube ", ["Kubernetes rollouts"]],
  ["roll", ["Kubernetes rollouts"]],
  ["ro", ["Kubernetes rollouts"]],
  ["deploying", ["Kubernetes rollouts"]],
  ["a query that is slow", ["Pod doctor"]],
  ["helm rollouts", []],
  ["worklods", ["Pod doctor"]],
  ["wokrloads", ["Pod doctor"]],
  ["workloadds", ["Pod doctor"]],
  ["slow wirkloads", ["Pod doctor"]],
  ["pdo doctor", ["Pod doctor"]],
  ["wirklaods", []],
  ["release 13", []],
  ["cafe strasse elite", ["Café Straße"]],
  ["ＣＡＦＥ\u0301", ["Café Straße"]],
  ["c++", ["C++ style"]],
  ["c#", ["C# style"]],
  ["报表", ["数据分析助手"]],
  ["销售 sql", ["数据分析助手"]],
  ["手", ["数据分析助手"]],
  ["データ", ["議事録メーカー"]],
  ["ﾒﾓ", ["議事録メーカー"]],
  ["문서", ["맞춤법 검사기"]],
  ["맞춤법".normalize("NFD"), ["맞춤법 검사기"]],
  ["ОПЕЧАТКИ", ["Проверка Текста"]],
  ["провекра", ["Проверка Текста"]],
  ["%", []],
  ["!helm", ["Helm charts"]],
  ["helm | doctor", []],
  ["'); --", []],
])("%j finds %j", async (q, expected) => {
  const { data, pagination } = await list({ q });
  expect(data.map((skill) => skill.name)).toEqual(expected);
  expect(pagination.total).toBe(expected.length);
});

test("any text can be searched for, and its total is the number of skills found", async () => {
  const pieces = fc.oneof(
    fc.constantFrom(..."'\"\\:*&|!()<->%_{},^~=/# \n\u0301\u200bﷺ", "kube", "the", "数", "NULL"),
    fc.string({ unit: "binary", maxLength: 3 }).filter((text) => !text.includes("\0")),
  );
  const property = fc.asyncProperty(fc.array(pieces, { maxLength: 12 }), async (parts) => {
    const { data, pagination } = await list({ q: parts.join("") });
    expect(pagination.total).toBe(data.length);
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: 120,
    examples: [[["ﷺ".repeat(500)]], [["語".repeat(500)]], [["\u0301"]]],
  });
});
