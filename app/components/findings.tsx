import type { ReactElement } from "react";
import { type Finding, SEVERITIES, type Severity } from "@/lib/vetting/verdict";
import { Badge, type Tone } from "./badge";

type Shown = Omit<Finding, "excerpt"> & { excerpt: string | null };

export const SEVERITY_MEANINGS: Record<Severity, { label: string; tone: Tone }> = {
  critical: { label: "Attack", tone: "danger" },
  high: { label: "Blocks publishing", tone: "danger" },
  medium: { label: "Needs review", tone: "warn" },
  low: { label: "Warning", tone: "neutral" },
  info: { label: "Worth knowing", tone: "info" },
};

/** The gravest first. Shows nothing for none. */
export function Findings({ findings }: { findings: Shown[] }): ReactElement | null {
  if (findings.length === 0) return null;
  const ordered = findings.toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  return (
    <ul className="findings plain">
      {ordered.map(({ rule, severity, file, line, excerpt, advice }, place) => (
        <li key={place} className="stack-s">
          <p className="row small">
            <Badge tone={SEVERITY_MEANINGS[severity].tone}>{SEVERITY_MEANINGS[severity].label}</Badge>
            <code>
              <bdi>{file}</bdi>:{line}
            </code>
            <code className="soft">{rule}</code>
          </p>
          <p>
            {advice
              .split(/`([^`]+)`/)
              .map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}
          </p>
          {excerpt && <pre>{excerpt}</pre>}
        </li>
      ))}
    </ul>
  );
}
