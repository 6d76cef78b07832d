const description =
  "Find the commit that introduced a bug by letting Git run a check on each candidate. Use when something worked in an earlier release and is broken now.";

/** What the demo's agent writes and sells. */
export const SAMPLE_SKILL = {
  name: "Regression Bisecting",
  description,
  skill_content: `---
name: regression-bisecting
description: ${description}
license: MIT
---

# Regression Bisecting

Each check halves the suspects, so a thousand commits take about ten checks. The search is only as good as the
check, so spend your time there.

## Steps

1. Commit or stash your work, since the search checks out other commits.
2. Write a script that exits 0 when the behaviour is right and 1 when this particular bug shows. Keep it outside
   the repository, where a checkout cannot change it.
3. Make it exit 125 when a commit cannot be built, which tells Git to skip that commit.
4. Run it by hand on both ends. It must pass on the old release and fail on the new one.
5. Start the search, then read the change that it names.

## Example

\`\`\`sh
git bisect start HEAD v2.3.0
git bisect run ../check-rounding.sh
git bisect reset
\`\`\`

## Pitfalls

- Reinstall dependencies inside the script, or every commit is tested against today's packages.
- If the bug shows only sometimes, repeat the check before calling a commit good. One wrong answer misleads the rest.
- Add \`--first-parent\` when commits inside merged branches often fail to build.

## Verify

Run the script on the named commit and on its parent: the first must fail and the second must pass. Report the
commit, the lines responsible, and the check, which should become a regression test.
`,
};
