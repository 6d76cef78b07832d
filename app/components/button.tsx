import type { ComponentProps, ReactElement } from "react";

type Look = { variant?: "primary" | "plain" | "danger"; small?: boolean };

export function Button({ variant = "plain", small, ...rest }: Look & ComponentProps<"button">): ReactElement {
  return <button className="button" data-variant={variant} data-small={small || undefined} {...rest} />;
}

export function ButtonLink({ variant = "plain", small, ...rest }: Look & ComponentProps<"a">): ReactElement {
  return <a className="button" data-variant={variant} data-small={small || undefined} {...rest} />;
}
