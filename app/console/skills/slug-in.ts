/** People paste the address of a skill's page as often as they type its slug. */
export function slugIn(typed: string): string {
  return (/\/skills\/([^/?#]+)/.exec(typed)?.[1] ?? typed).toLowerCase();
}
