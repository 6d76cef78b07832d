export { DELETE, GET, HEAD, OPTIONS, PATCH, POST, PUT } from "../../[[...path]]/route";

export const dynamic = "force-dynamic";
/** In seconds: a run's ten minutes, and one to spare. It covers what runs after the response too. */
export const maxDuration = 660;
