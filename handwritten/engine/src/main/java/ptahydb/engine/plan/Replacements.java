package ptahydb.engine.plan;

import static ptahydb.kernel.Reason.name;

import java.util.Optional;
import ptahydb.engine.table.IndexBuildRules;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.Tables;
import ptahydb.generated.BuildStage;
import ptahydb.generated.Capability;
import ptahydb.generated.LintCode;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Step;

/** Which of a table's changed indexes keep serving until their replacements are built. */
record Replacements(TableChange table, YdbTable held, YdbTable declared, Capabilities target) {
  /** The step that drops or adds an index, as a half of a replacement if it is one. */
  Optional<Step> step(Change<YdbIndex> change) {
    return switch (change) {
      case Change.Create<YdbIndex>(var index) when replaces(index.name()) ->
          Optional.of(IndexBuildRules.step(table.path(), BuildStage.REPLACE, index));
      case Change.Drop<YdbIndex>(var index) when replaces(index.name()) ->
          release(
              index,
              Reason.of(
                  "A direct apply keeps index %s until its replacement is built, and then swaps the two at once. This text, run from a file, leaves queries without it meanwhile.",
                  name(index.name())));
      case Change.Drop<YdbIndex>(var index) when isSuccessor(index) ->
          release(
              index,
              Reason.of(
                  "An earlier apply began index %s. A direct apply takes it up if it is as declared.",
                  name(index.name())));
      case Change<YdbIndex> _ -> Optional.empty();
    };
  }

  private Optional<Step> release(YdbIndex index, Reason note) {
    return Optional.of(IndexBuildRules.step(table.path(), BuildStage.RELEASE, index).noting(note));
  }

  private boolean isSuccessor(YdbIndex index) {
    return declared.indexes().stream()
        .map(YdbIndex::name)
        .anyMatch(name -> IndexBuildRules.successor(name).equals(index.name()) && replaces(name));
  }

  private boolean replaces(String name) {
    Optional<YdbIndex> old = Tables.index(held, name).filter(index -> !IndexRules.building(index));
    Optional<YdbIndex> wanted = Tables.index(declared, name);
    String successor = IndexBuildRules.successor(name);
    return target.has(Capability.INDEX_RENAME)
        && old.filter(Replacements::movable).isPresent()
        && wanted.filter(Replacements::movable).isPresent()
        && IndexKinds.isCommon(old.get().kind()) == IndexKinds.isCommon(wanted.get().kind())
        && !IndexRules.INSTANCE.same(old.get(), wanted.get())
        && Tables.index(declared, successor).isEmpty()
        && successor.length() <= SchemePath.MAX_ELEMENT_BYTES
        // Both indexes exist for a while, so the table needs room for one more than it declares.
        && declared.indexes().size() < LintCode.YD203.limit();
  }

  private static boolean movable(YdbIndex index) {
    return !IndexKinds.isLocal(index.kind()) && !IndexKinds.hasSequence(index);
  }
}
