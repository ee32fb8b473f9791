/** A request is refused. */
export class Refusal extends Error {
  name = "Refusal";

  /** @param {string} code one of the protocol's errors, such as `bad-request` */
  constructor(code) {
    super(`refused with ${code}`);
    this.code = code;
  }
}
