package ptahydb.workbench.host;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import ptahydb.wire.ExecutionInput;
import ptahydb.wire.SQLRole;

/** The passwords that a command's schema files declare. A plan has only their inputs' names. */
public final class Passwords {
  private static final String REFERENCE = "\\$PTAH_SECRET_\\w+";

  private final Map<String, String> variables = new HashMap<>();
  private final Map<String, String> values = new HashMap<>();

  /** Takes the password off a role that a source declares. */
  public SQLRole keep(SQLRole role) {
    String password = role.getPassword();
    values.remove(ownVariable(role.getName()));
    variables.remove(role.getName());
    if (password.matches(REFERENCE)) {
      variables.put(role.getName(), password.substring(1));
    } else if (!password.isEmpty()) {
      values.put(ownVariable(role.getName()), password);
    }
    return role.toBuilder()
        .clearPassword()
        .setPasswordDeclared(role.getPasswordDeclared() || !password.isEmpty())
        .build();
  }

  public ExecutionInput inputOf(String role) {
    return ExecutionInput.newBuilder()
        .setSource(ExecutionInput.Source.ENVIRONMENT)
        .setName(variables.getOrDefault(role, ownVariable(role)))
        .build();
  }

  /** A declared password goes before the environment. */
  Optional<String> valueOf(ExecutionInput input) {
    return Optional.ofNullable(values.get(input.getName()));
  }

  private static String ownVariable(String role) {
    return "PTAH_SECRET_PASSWORD_" + role.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
  }
}
