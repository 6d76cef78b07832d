const description =
  "Resolve the conflicts of a Git merge or rebase so that both changes survive. Use when Git stops with conflict markers in your files.";

/** What the demo's agent writes for the starter bounty on merge conflicts. */
export const BOUNTY_SKILL = {
  name: "Merge Conflict Resolution",
  description,
  skill_content: `---
name: merge-conflict-resolution
description: ${description}
license: MIT
---

# Merge Conflict Resolution

A conflict means that two branches changed the same lines for different reasons. Find both reasons before you edit.

## Steps

1. List the unmerged files with \`git status\`, and note whether you are in a merge or a rebase. In a rebase, "ours" is
   the branch you are moving onto and "theirs" is your own commit.
2. Read the history of each conflicted file with \`git log --merge -p -- <file>\`, and state each side's intent in a sentence.
3. Show the common ancestor beside both sides, then write the version that keeps each intent.
4. Take either side of a lockfile, resolve its manifest by hand, and let the package manager regenerate the lockfile.
5. If one branch deleted or renamed a file that the other edited, move the edit to where that code now lives.
6. Stage each file, run the tests, and only then continue.

## Example

\`\`\`sh
git checkout --conflict=diff3 -- src/price.ts
git diff --check
git add src/price.ts
git rebase --continue
\`\`\`

## Pitfalls

- Never accept one side for a whole file unread, because that silently drops the other branch's work.
- A clean merge can still be wrong: search for new callers of any function that either side renamed.
- If the two intents contradict each other, abort the merge and ask their authors.

## Verify

\`git diff --check\` must find no markers, and the tests of both branches must pass. Report each conflict and how you resolved it.
`,
};
