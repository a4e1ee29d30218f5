package ptahydb.engine.family.secret;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ptahydb.engine.script.Inputs;
import ptahydb.engine.source.yql.YqlForm;
import ptahydb.generated.Secret;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** A secret exists or not. Nothing can read its value, so it is altered only when asked to be. */
public final class SecretRules implements FamilyRules<Secret>, YqlForm {

  public static final SecretRules INSTANCE = new SecretRules();

  private SecretRules() {}

  /** What a read takes a secret for, and so what a rollback creates a dropped one from. */
  public static Secret at(SchemePath path) {
    String name = path.toString().toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
    return new Secret(Inputs.PREFIX + name, Optional.empty());
  }

  @Override
  public Model<Secret> model() {
    return Secret.MODEL;
  }

  /** The name is not quoted, since it may be the value, written in the wrong place. */
  @Override
  public void validate(Subject subject, Secret secret) {
    if (!Inputs.isName(secret.valueEnv())) {
      throw Refusal.invalid(
          "invalid %s: it takes the name of a variable: %s and then letters, digits or underscores."
              + " The prefix keeps a migration from copying any other variable of its machine",
          Secret.VALUE_ENV, Reason.term(Inputs.PREFIX));
    }
  }

  @Override
  public List<Entry> read(Cursor in, Opening opening) {
    if (in.accept("WITH", "(", "VALUE", "=") && in.peek().kind() == Token.Kind.PARAMETER) {
      String variable = in.take().text().substring(1);
      if (in.accept(")") && in.atEnd()) {
        return List.of(new Entry(Secret.VALUE_ENV.key(), Declaration.text(variable)));
      }
    }
    throw YqlFault.invalid(
        in.peek(),
        "a schema declares a secret as WITH (value = $PTAH_SECRET_<NAME>), and never holds its"
            + " value or another option");
  }

  @Override
  public boolean satisfies(Secret held, Secret declared) {
    return true;
  }

  @Override
  public boolean same(Secret one, Secret other) {
    return true;
  }

  @Override
  public void plan(JointPlan plan) {
    plan.changes(this)
        .forEach(change -> plan.add(change.subject(), new Step(change).timed(plan.beforeTables())));
  }

  @Override
  public Optional<String> forcedBy() {
    return Optional.of("rotate");
  }

  @Override
  public List<String> inputs(Change<Secret> change) {
    return change.after().map(Secret::valueEnv).stream().toList();
  }

  @Override
  public List<String> statements(Subject subject, Change<Secret> change) {
    return List.of(
        model().statement(change.action().name(), subject.path())
            + change.after().map(it -> " WITH (value = $" + it.valueEnv() + ")").orElse(""));
  }

  @Override
  public Hazard hazard(Change<Secret> change) {
    return switch (change) {
      case Change.Create<Secret> _ -> Hazard.additive("creates a secret");
      case Change.Alter<Secret> _ -> Hazard.behavioral("replaces the secret's value");
      case Change.Drop<Secret> _ ->
          Hazard.destructive("the secret's value is lost, and nothing can read it first");
    };
  }

  @Override
  public Optional<Reason> irrecoverable(Change<Secret> change) {
    return change
        .before()
        .map(held ->
            change.after().isPresent()
                ? Reason.of("the value it had was never read")
                : Reason.of(
                    "its value was never read; created again, it takes that of %s",
                    Reason.term(held.valueEnv())));
  }
}
