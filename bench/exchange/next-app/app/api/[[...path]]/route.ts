export { GET, POST } from "@/app/api/[[...path]]/route";

export const dynamic = "force-dynamic";
