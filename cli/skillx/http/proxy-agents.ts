// Loaded only behind a proxy. A lazy import of these CommonJS packages themselves would lose their names in the bundle.
export { HttpProxyAgent } from "http-proxy-agent";
export { HttpsProxyAgent } from "https-proxy-agent";
