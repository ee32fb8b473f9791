package driver;

/** Answers a request with an error. The message is the protocol's code for it. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refusal(String code) {
        super(code, null, false, false); // an answer, not a bug: no stack trace
    }

    static Refusal badRequest() {
        return new Refusal("bad-request");
    }
}
