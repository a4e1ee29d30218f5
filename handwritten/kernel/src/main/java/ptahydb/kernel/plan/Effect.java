package ptahydb.kernel.plan;

/** What a step does to a subject. The host refuses a plan that leaves two writes unordered. */
public record Effect(Subject subject, Action action) {
  public enum Action {
    READ,
    CREATE,
    ALTER,
    DROP
  }
}
