package ptahydb.kernel.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;

/**
 * A change of one subject under its family's rules: what is compared, planned, shown and run.
 *
 * @param basis on the first step for a table that exists, that table as it was read
 */
public record Operation<T>(
    FamilyRules<T> rules, Subject subject, Change<T> change, Optional<Basis> basis) {
  public record Basis(SchemePath table, String fingerprint) {}

  public Operation(FamilyRules<T> rules, Subject subject, Change<T> change) {
    this(rules, subject, change, Optional.empty());
  }

  public Operation<T> basedOn(Optional<Basis> read) {
    return new Operation<>(rules, subject, change, read);
  }

  /** Refuses an operation that is wrong on any target. */
  public void validate() {
    Refusal.checking(
        subject,
        () -> {
          subject.path().validate();
          if (rules.model().isDatabaseWide() && !subject.path().directory().isEmpty()) {
            throw Refusal.invalid("it belongs to the whole database, and takes no schema");
          }
          if (change instanceof Change.Create<T> && isAmongRealms()) {
            throw Refusal.invalid(
                "%s holds the dev realms, and no read looks there; choose another name",
                Reason.name(SchemePath.DEV_REALMS));
          }
          change.after().ifPresent(declared -> rules.validate(subject, declared));
        });
  }

  private boolean isAmongRealms() {
    SchemePath path = subject.path();
    String directory = subject.kind().equals(Subject.TABLE) ? path.toString() : path.directory();
    return (directory + "/").startsWith(SchemePath.DEV_REALMS + "/");
  }

  /** Refuses an operation that the target cannot carry out. */
  public void check(Capabilities target) {
    validate();
    Model<T> model = rules.model();
    model.requires().ifPresent(capability -> target.require(capability, subject));
    Refusal.checking(
        subject,
        () -> {
          change.after().ifPresent(declared -> model.shape().require(declared, target));
          rules.check(change, target);
          if (change instanceof Change.Alter<T>(T held, T declared)) {
            model.shape().checkAlter(rules.effective(held), rules.outcome(held, declared));
          }
        });
  }

  public List<String> statements() {
    return rules.statements(subject, change);
  }

  public List<String> inputs() {
    return rules.inputs(change);
  }

  public Optional<Reason> whyNoText() {
    return rules.whyNoText(change);
  }

  public Hazard hazard() {
    return rules.hazard(change);
  }

  /** Whether the subject takes a path of the scheme itself, as against being part of a table. */
  public boolean occupiesPath() {
    return !subject.isPart() && rules.model().isWhole();
  }

  /** As {@link #occupiesPath}, less the objects that have only a name in their database. */
  public boolean isInScheme() {
    return occupiesPath() && !rules.model().isDatabaseWide();
  }

  public List<Effect> effects() {
    List<Effect> effects = new ArrayList<>(rules.writes(subject, change));
    if (!occupiesPath()) {
      effects.addFirst(new Effect(Subject.table(subject.path()), Effect.Action.READ));
    }
    return effects;
  }

  /** Such as {@code create topic "events"}. */
  public Reason summary() {
    return switch (change) {
      case Change<T> _ when !rules.model().isWhole() -> Reason.of("alter %s", subject);
      case Change.Create<T> _ -> Reason.of("create %s", subject);
      case Change.Alter<T> _ -> Reason.of("alter %s", subject);
      case Change.Drop<T> _ -> Reason.of("drop %s", subject);
    };
  }
}
