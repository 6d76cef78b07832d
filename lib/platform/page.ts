export const PAGE_SIZE = { default: 20, max: 100 } as const;

export type PageRequest = { limit: number; offset: number };
export type Page<Item> = { items: Item[]; total: number };
