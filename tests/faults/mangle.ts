import fc from "fast-check";

/** `FUZZ_SEED` and `FUZZ_RUNS` turn the quick, fixed run into a wide one. */
export const FUZZ = {
  seed: Number(process.env.FUZZ_SEED ?? 20),
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
};

const MARKS = [
  ...[
    "---\n",
    "\r\n",
    "\r",
    "\n",
    "\t",
    " ",
    ": ",
    "- ",
    "? ",
    "|",
    ">",
    "&a ",
    "*a",
    "!!binary ",
    "<<: ",
    "# ",
    "```",
    "~~~",
  ],
  ...[
    "[",
    "]",
    "{",
    "}",
    '"',
    "'",
    "\\",
    "/",
    "../",
    ".",
    ",",
    ":",
    "%",
    "%00",
    "%e0",
    "@",
    "://",
    "::",
    "-",
    "0x",
    "1e999",
  ],
  ...[
    "\0",
    "\ufeff",
    "\u202e",
    "\u2028",
    "\ud800",
    "İ",
    "ß",
    "e\u0301",
    "漢",
    "😀",
    "__proto__",
    "constructor",
    "toString",
    "null",
  ],
];

const piece = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...MARKS) },
  { weight: 2, arbitrary: fc.string({ unit: "binary", maxLength: 6 }) },
  // Long runs are what make a careless pattern backtrack or a recursive reader overflow.
  {
    weight: 1,
    arbitrary: fc
      .tuple(fc.constantFrom(...MARKS), fc.constantFrom(40, 3000))
      .map(([mark, times]) => mark.repeat(times)),
  },
);

/** Good input with a few cuts and insertions, which gets much further into a parser than noise does. */
export function mangled(...samples: string[]) {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(8), piece), { maxLength: 5 });
  return fc.tuple(fc.constantFrom(...samples), edits).map(([sample, changes]) =>
    changes.reduce((text, [place, cut, inserted]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + inserted + text.slice(at + cut);
    }, sample),
  );
}

export function mangledBytes(...samples: Buffer[]) {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.uint8Array({ maxLength: 4 })), { maxLength: 3 });
  return fc.tuple(fc.constantFrom(...samples), edits).map(([sample, changes]) =>
    changes.reduce<Buffer>((bytes, [place, cut, inserted]) => {
      const at = place % (bytes.length + 1);
      return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + cut)]);
    }, sample),
  );
}

/** Values of every JSON type, objects that cannot be turned into text among them. */
export const anyJson = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom({ toString: null, valueOf: null }, [{ toString: 1 }], [[]]),
);

/** The object with one of its fields replaced. */
export function withOddField(sample: Record<string, unknown>) {
  return fc
    .tuple(fc.constantFrom(...Object.keys(sample)), anyJson)
    .map(([field, value]) => ({ ...sample, [field]: value }));
}
