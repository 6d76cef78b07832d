import type { Endpoint } from "../endpoint";

export const CATALOGUE_ENDPOINTS: Endpoint[] = [];
