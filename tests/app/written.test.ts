import { writtenIn } from "@/app/components/written";

test.each([
  ["API로 주문 내역을 확인합니다", "ko"],
  ["注文の合計を確認します", "ja"],
  ["核对订单的总额 with SQL", "zh"],
  ["An English description that merely quotes the word 注文 once.", undefined],
  ["", undefined],
])("%j is marked as %s", (text, lang) => {
  expect(writtenIn(text).lang).toBe(lang);
});
