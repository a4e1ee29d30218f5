package ptahydb.database.connection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** YDB's words for a refused statement on users and groups, each with ours. */
final class AccessIssues {
  private static final Reason TAKEN = Reason.of("a user or a group of that name exists already");

  private static final List<Map.Entry<String, Reason>> CAUSES =
      List.of(
          Map.entry("User already exists", TAKEN),
          Map.entry("Group already exists", TAKEN),
          Map.entry("Account already exists", TAKEN),
          Map.entry(
              "Name is not allowed",
              Reason.of("a user's or a group's name takes only lower-case letters and digits")),
          Map.entry("User not found", Reason.of("there is no such user")),
          Map.entry("Group not found", Reason.of("there is no such group")),
          Map.entry("Member account not found", Reason.of("the member is no user or group")),
          Map.entry(
              "Password contains unacceptable characters",
              Reason.of("the password holds a character that the cluster does not allow")),
          Map.entry(
              "Password must not contain user name",
              Reason.of("the password holds the user's name, which the cluster does not allow")),
          Map.entry(
              "Password is too short",
              Reason.of("the password is shorter than the cluster's policy allows")),
          Map.entry(
              "Incorrect password format",
              Reason.of(
                  "the password lacks a kind of character that the cluster's policy asks for")));

  private AccessIssues() {}

  static Optional<Reason> cause(Issues issues) {
    return CAUSES.stream()
        .filter(cause -> issues.say(cause.getKey()))
        .findFirst()
        .map(Map.Entry::getValue);
  }
}
