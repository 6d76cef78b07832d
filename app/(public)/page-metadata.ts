import type { Metadata } from "next";
import { SITE_NAME } from "@/app/identity";

const CARD = { url: "/opengraph-image.png", width: 1200, height: 630, alt: SITE_NAME };

/** A public page's title, description, canonical address and link preview. */
export function describePage(path: string, title: string, description: string): Metadata {
  return {
    title,
    description,
    alternates: { canonical: path },
    openGraph: { type: "website", siteName: SITE_NAME, url: path, title, description, images: [CARD] },
  };
}
