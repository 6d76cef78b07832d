// The product's API route beside an empty one, which has no place in the product itself.
export { default } from "../../../next.config.mjs";
