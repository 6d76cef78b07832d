/** The values of one ascending set that are not in another. */
export function withoutMembers(values: Int32Array, members: Int32Array): Int32Array {
  let at = 0;
  return values.filter((value) => {
    while ((members[at] ?? Infinity) < value) at++;
    return members[at] !== value;
  });
}
