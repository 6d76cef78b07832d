/** A reason not to start that the operator can cure. It is printed as it is, without a stack. */
export class StartupError extends Error {
  override readonly name = "StartupError";
}
