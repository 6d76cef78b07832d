import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactElement } from "react";
import { type Digest, findDigest } from "@/lib/catalogue/digests";
import { currentContext } from "@/lib/platform/current-context";
import { describePage } from "../../page-metadata";
import { DigestView } from "../digest-view";
import { digestPath, figuresOf, titleOf } from "../wording";

type Props = { params: Promise<{ week: string }> };

async function loadDigest({ params }: Props): Promise<Digest> {
  return (await findDigest(currentContext(), (await params).week)) ?? notFound();
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const digest = await loadDigest(props);
  return describePage(digestPath(digest), titleOf(digest), figuresOf(digest));
}

export default async function DigestPage(props: Props): Promise<ReactElement> {
  return <DigestView digest={await loadDigest(props)} />;
}
