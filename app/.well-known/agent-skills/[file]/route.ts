export { GET, HEAD } from "@/app/api/[[...path]]/route";

export const dynamic = "force-dynamic";
