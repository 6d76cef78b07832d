export const dynamic = "force-dynamic";

/** The present client under any version, so that a command copied before an upgrade still runs. */
export { GET } from "@/app/skillx.tgz/route";
