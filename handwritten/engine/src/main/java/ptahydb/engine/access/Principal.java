package ptahydb.engine.access;

import java.util.Optional;
import java.util.regex.Pattern;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Yql;

/** A user or a group. The two share one namespace. */
public record Principal(String name, boolean group) implements Mention {
  private static final Pattern CREATABLE = Pattern.compile("[a-z0-9]+");

  /** Any other name is one that the cluster gave, such as ADMINS. */
  public boolean isCreatable() {
    return CREATABLE.matcher(name).matches();
  }

  public void validate() {
    if (!isCreatable()) {
      throw Refusal.invalid(
          "%s: YDB takes only lower-case ASCII letters and digits in such a name; to join a group"
              + " of the cluster's, name it in member_of without declaring it",
          this);
    }
  }

  /** The password is the name of the execution input that holds it. */
  public String creation(boolean login, Optional<String> password) {
    return head("CREATE") + password(password) + (group || login ? "" : " NOLOGIN");
  }

  public String alteration(Optional<Boolean> login, Optional<String> password) {
    return head("ALTER")
        + password(password)
        + login.map(enabled -> enabled ? " LOGIN" : " NOLOGIN").orElse("");
  }

  public String drop() {
    return head("DROP");
  }

  /** YQL calls every member a user, a group too. */
  public String membership(boolean add, String member) {
    return head("ALTER") + (add ? " ADD USER " : " DROP USER ") + Yql.name(member);
  }

  private String head(String verb) {
    return verb + (group ? " GROUP " : " USER ") + Yql.name(name);
  }

  private static String password(Optional<String> input) {
    return input.map(variable -> " PASSWORD $" + variable).orElse("");
  }

  @Override
  public String mention() {
    return Reason.of("%s %s", Reason.term(group ? "group" : "user"), Reason.name(name)).mention();
  }
}
