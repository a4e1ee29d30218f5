package ptahydb.kernel.plan;

/** A declared or an observed value of a model, with its subject. */
public record ModelValue<T>(FamilyRules<T> rules, Subject subject, T value) {
  /** The operation that creates what the value declares. */
  public Operation<T> creation() {
    return new Operation<>(rules, subject, new Change.Create<>(value));
  }

  /** An observation as a declaration of the same thing. */
  public ModelValue<T> declared() {
    return new ModelValue<>(rules, subject, rules.declared(value));
  }
}
