package ptahydb.plugin.wire;

import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import ptahydb.database.inspect.AccessList;
import ptahydb.database.inspect.Inspector;
import ptahydb.database.inspect.Principals;
import ptahydb.database.session.Session;
import ptahydb.engine.access.GrantTarget;
import ptahydb.engine.access.Principal;
import ptahydb.generated.Feature;
import ptahydb.kernel.Reason;
import ptahydb.kernel.plan.Known;
import ptahydb.wire.CommonObjectSupport.Kind;
import ptahydb.wire.ModelKnowledge;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.Reference;

/** The users, groups, memberships, owners and grants of a read. */
public final class ObservedAccess {
  private static final String OUT_OF_SCOPE =
      "the cluster made them or they own the database, or the read was of a dev realm, which"
          + " shares its database's users and groups";

  private ObservedAccess() {}

  /** Such a host has no place for a membership of a principal that the read leaves out. */
  public static void withhold(ObservedCommonObjects.Builder observed) {
    Reason why = Reason.of("reading users and grants needs a newer Ptah");
    cover(observed, unread(why), Kind.ROLE, Kind.GRANT);
  }

  public static void add(
      Inspector.WithAccess access,
      Session session,
      Predicate<Feature> negotiated,
      ObservedCommonObjects.Builder observed) {
    Optional<Principals> principals = Optional.empty();
    if (access.principals() instanceof Known.Present<Principals>(Principals held)) {
      principals = Optional.of(held);
      addPrincipals(held, isManaged(access.lists(), session), observed);
      cover(observed, ModelCoverages.COMPLETE, Kind.ROLE, Kind.ROLE_MEMBERSHIP);
    } else if (access.principals() instanceof Known.Unread<Principals>(Reason why)) {
      cover(observed, unread(why), Kind.ROLE, Kind.ROLE_MEMBERSHIP);
    }
    if (observed.getRolesOutOfScopeCount() > 0
        && negotiated.test(Feature.SCHEMA_ROLE_SCOPE_REASONS)) {
      observed.setRolesOutOfScopeReason(OUT_OF_SCOPE);
    }
    for (AccessList list : access.lists()) {
      Reference target = AccessObjects.reference(list.target(), session.root());
      if (!list.owner().isBlank()) {
        var owner = observed.addObjectOwnersBuilder().setObject(target).setOwner(list.owner());
        principals.flatMap(held -> canLogIn(held, list.owner())).ifPresent(owner::setOwnerCanLogin);
      }
      for (AccessList.Held entry : list.entries()) {
        observed
            .addGrantsBuilder()
            .setRole(entry.subject())
            .setPrivilege(entry.permission())
            .setTarget(target)
            .setImplicit(entry.implicit());
      }
    }
    cover(observed, ModelCoverages.COMPLETE, Kind.GRANT, Kind.OBJECT_OWNER);
  }

  /** A description is what a replay creates, and none could create the others. */
  private static Predicate<Principal> isManaged(List<AccessList> lists, Session session) {
    boolean realm = session.realm().isPresent();
    List<String> owners =
        lists.stream()
            .filter(list -> list.target().equals(GrantTarget.DATABASE))
            .map(AccessList::owner)
            .toList();
    return principal -> !realm && principal.isCreatable() && !owners.contains(principal.name());
  }

  private static void addPrincipals(
      Principals held, Predicate<Principal> isManaged, ObservedCommonObjects.Builder observed) {
    var names = new TreeSet<>(held.groups());
    names.addAll(held.users().keySet());
    for (String name : names) {
      var principal = new Principal(name, held.groups().contains(name));
      if (isManaged.test(principal)) {
        observed
            .addRolesBuilder()
            .setName(name)
            .setGroup(principal.group())
            .setLogin(held.users().getOrDefault(name, false))
            .setInherit(true);
      } else {
        observed.addRolesOutOfScope(name);
      }
    }
    for (Principals.Membership one : held.memberships()) {
      observed.addMembershipsBuilder().setGroup(one.group()).setMember(one.member());
    }
  }

  /** Unknown for a subject that another service authenticates. */
  private static Optional<Boolean> canLogIn(Principals held, String subject) {
    return held.groups().contains(subject)
        ? Optional.of(false)
        : Optional.ofNullable(held.users().get(subject));
  }

  private static ModelKnowledge unread(Reason why) {
    return ModelCoverages.unknown(ModelKnowledge.State.UNINSPECTED, why);
  }

  private static void cover(
      ObservedCommonObjects.Builder observed, ModelKnowledge knowledge, Kind... kinds) {
    for (Kind kind : kinds) {
      observed.addCoverageBuilder().setKind(kind).setKnowledge(knowledge);
    }
  }
}
