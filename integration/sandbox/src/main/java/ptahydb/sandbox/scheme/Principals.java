package ptahydb.sandbox.scheme;

import static ptahydb.sandbox.core.Failure.refuseIf;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.UNAUTHORIZED;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;

/** The database's users and groups, which share one namespace. */
public final class Principals {
  static final String ROOT = "root";
  private static final String ADMINS = "ADMINS";
  private static final String USERS = "USERS";

  private static final Pattern NAME = Pattern.compile("[a-z0-9]+");
  private static final Pattern PASSWORD = Pattern.compile("[A-Za-z0-9!@#$%^&*()_+{}|<>?=]*");

  /** The groups of a new cluster, each with the groups that are its members. */
  private static final Map<String, List<String>> BUILT_IN =
      Map.ofEntries(
          Map.entry(ADMINS, List.of()),
          Map.entry("DATABASE-ADMINS", List.of(ADMINS)),
          Map.entry("ACCESS-ADMINS", List.of(ADMINS)),
          Map.entry("DDL-ADMINS", List.of("DATABASE-ADMINS")),
          Map.entry("DATA-WRITERS", List.of(ADMINS)),
          Map.entry("DATA-READERS", List.of("DATA-WRITERS")),
          Map.entry("METADATA-READERS", List.of("DATA-READERS", "DDL-ADMINS")),
          Map.entry(USERS, List.of("METADATA-READERS", "ACCESS-ADMINS")));

  /** A password, or the JSON form of its hash. */
  public record Secret(String text, boolean hashed) {}

  public record User(boolean enabled, Optional<Secret> secret) {}

  private final SortedMap<String, User> users = new TreeMap<>();
  private final SortedMap<String, SortedSet<String>> groups = new TreeMap<>();

  Principals() {
    BUILT_IN.forEach((group, members) -> groups.put(group, new TreeSet<>(members)));
    addAdministrator(ROOT, Optional.empty());
  }

  /** A user of the cluster's configuration, whose name and password no rule limits. */
  public void addAdministrator(String name, Optional<String> password) {
    users.put(name, new User(true, password.map(text -> new Secret(text, false))));
    Stream.of(USERS, ADMINS).forEach(group -> members(group).add(name));
  }

  public SortedMap<String, User> users() {
    return Collections.unmodifiableSortedMap(users);
  }

  public SortedMap<String, SortedSet<String>> groups() {
    return Collections.unmodifiableSortedMap(groups);
  }

  public void createUser(String name, Optional<Boolean> login, Optional<Secret> secret) {
    requireFree(name, users, "User");
    secret.ifPresent(stated -> check(name, stated));
    users.put(
        name, new User(login.orElse(true), secret.or(() -> Optional.of(new Secret("", false)))));
    members(USERS).add(name);
  }

  public void alterUser(String name, Optional<Boolean> login, Optional<Secret> secret) {
    User held = users.get(name);
    if (held == null) {
      throw new Failure(PRECONDITION_FAILED, "User not found");
    }
    secret.ifPresent(stated -> check(name, stated));
    users.put(name, new User(login.orElse(held.enabled), secret.or(held::secret)));
  }

  public void createGroup(String name) {
    requireFree(name, groups, "Group");
    groups.put(name, new TreeSet<>());
  }

  /** Its memberships go with it, and its entries in access lists stay. */
  public void drop(String name, boolean group, boolean ifPresent) {
    boolean found = (group ? groups : users).remove(name) != null;
    refuseIf(!found && !ifPresent, PRECONDITION_FAILED, (group ? "Group" : "User") + " not found");
    if (found) {
      groups.values().forEach(members -> members.remove(name));
    }
  }

  /** Adding a member twice, or removing one that is none, is no error. */
  public void setMember(String group, String member, boolean wanted) {
    SortedSet<String> members = members(group);
    if (wanted) {
      refuseIf(!exists(member), PRECONDITION_FAILED, "Member account not found");
      members.add(member);
    } else {
      members.remove(member);
    }
  }

  boolean isOrdinaryUser(String name) {
    return users.containsKey(name) && !withGroups(name).contains(ADMINS);
  }

  /** A principal and every group it is in, directly or not. */
  Set<String> withGroups(String principal) {
    Set<String> found = new HashSet<>(Set.of(principal));
    for (int known = 0; known < found.size(); ) {
      known = found.size();
      groups.forEach((group, members) -> {
        if (!Collections.disjoint(members, found)) {
          found.add(group);
        }
      });
    }
    return found;
  }

  public void authenticate(String name, String password) {
    User user = users.get(name);
    if (user == null) {
      throw new Failure(UNAUTHORIZED, "Cannot find user: " + name);
    }
    refuseIf(!user.enabled, UNAUTHORIZED, "User " + name + " login denied: account is blocked");
    if (user.secret.filter(Secret::hashed).isPresent()) {
      throw Failure.unsupported("logging in a user that was given a password hash");
    }
    refuseIf(
        !user.secret.equals(Optional.of(new Secret(password, false))),
        UNAUTHORIZED,
        "Invalid password");
  }

  private static void check(String user, Secret secret) {
    if (secret.hashed) {
      refuseIf(
          !Stream.of("hash", "salt", "type").allMatch(key -> secret.text.contains('"' + key + '"')),
          PRECONDITION_FAILED,
          "There should be strictly three fields here: salt, hash and type");
    } else {
      refuseIf(
          secret.text.contains(user), PRECONDITION_FAILED, "Password must not contain user name");
      refuseIf(
          !PASSWORD.matcher(secret.text).matches(),
          PRECONDITION_FAILED,
          "Password contains unacceptable characters");
    }
  }

  private void requireFree(String name, Map<String, ?> sameKind, String noun) {
    refuseIf(!NAME.matcher(name).matches(), PRECONDITION_FAILED, "Name is not allowed");
    refuseIf(
        exists(name),
        PRECONDITION_FAILED,
        (sameKind.containsKey(name) ? noun : "Account") + " already exists");
  }

  private boolean exists(String name) {
    return users.containsKey(name) || groups.containsKey(name);
  }

  private SortedSet<String> members(String group) {
    SortedSet<String> members = groups.get(group);
    if (members == null) {
      throw new Failure(PRECONDITION_FAILED, "Group not found");
    }
    return members;
  }
}
