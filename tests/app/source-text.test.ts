import { SourceText } from "@/app/components/source-text";

test("a file's source spells out all that a review does, and keeps its lines", () => {
  const { props } = SourceText({ text: "a\u200d\u3164\r\n\tb\u{e0068}\u{e0069}\n" });
  expect(props).toMatchObject({ children: "a[U+200D][U+3164]\n\tb[hidden text: hi]\n" });
});
