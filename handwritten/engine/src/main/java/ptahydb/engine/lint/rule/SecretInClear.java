package ptahydb.engine.lint.rule;

import static ptahydb.kernel.Reason.name;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ptahydb.engine.lint.history.Step;
import ptahydb.engine.statement.Head;
import ptahydb.engine.statement.ObjectKind;
import ptahydb.engine.statement.Options;
import ptahydb.kernel.yql.Token;

record SecretInClear() implements Rule {
  private static final Pattern REFERENCE = Pattern.compile("\\(*\\$PTAH_SECRET_\\w+\\)*");

  @Override
  public void before(Step step, Report report) {
    Head head = step.head();
    boolean asObject =
        head.defines(ObjectKind.OBJECT) && head.rest().sees("(", "TYPE", "SECRET", ")");
    if (asObject
        || (head.defines(ObjectKind.SECRET)
            && head.options().all().stream().anyMatch(SecretInClear::isValueInClear))) {
      report.say(
          "everyone who can read this file will have the value of secret %s; write CREATE SECRET"
              + " with value = $PTAH_SECRET_<NAME>, which is read from the environment",
          name(head.name()));
    }
  }

  private static boolean isValueInClear(Options.Option option) {
    String value = option.value().rest().stream().map(Token::text).collect(Collectors.joining());
    return option.key().equals("VALUE") && !REFERENCE.matcher(value).matches();
  }
}
