package ptahydb.workbench.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import ptahydb.wire.CapturedIndexPart;
import ptahydb.wire.CommonIndexRename;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.ObservedIndex;

/** How the indexes of a kept table change, each list in name order. */
public record IndexChanges(
    List<String> dropped, List<CommonIndexRename> renamed, List<String> added) {

  /**
   * The target's part in comparing indexes.
   *
   * @param method a declared index's kind as the provider spells a held one's
   * @param covers whether the engine's offline facts have {@code index_covering_columns}; without
   *     them Ptah takes any covered column for a change
   */
  record Rules(Function<DeclaredIndex, Optional<String>> method, boolean covers, boolean renames) {

    boolean same(DeclaredIndex declared, ObservedIndex held) {
      return declared.getUnique() == held.getUnique()
          && keyOf(declared.getPartsList(), declared.getFieldsList())
              .equals(keyOf(held.getPartsList(), held.getColumnsList()))
          && declared.getIncludeColumnsList().equals(held.getIncludeColumnsList())
          && (covers || declared.getIncludeColumnsCount() == 0)
          && declared.getCondition().equals(held.getCondition())
          && method.apply(declared).map(held.getMethod()::equals).orElse(true);
    }
  }

  static IndexChanges between(
      List<DeclaredIndex> desired, List<ObservedIndex> current, Rules rules) {
    Map<String, DeclaredIndex> declared = new TreeMap<>();
    desired.forEach(index -> declared.put(index.getName(), index));
    Map<String, ObservedIndex> held = new TreeMap<>();
    current.forEach(index -> held.put(index.getName(), index));
    // Only a name that the other side lacks takes part in a rename.
    Map<String, ObservedIndex> leaving = new TreeMap<>(held);
    leaving.keySet().removeAll(declared.keySet());
    List<String> dropped = new ArrayList<>();
    List<CommonIndexRename> renamed = new ArrayList<>();
    List<String> added = new ArrayList<>();
    for (DeclaredIndex index : declared.values()) {
      String name = index.getName();
      ObservedIndex namesake = held.get(name);
      if (namesake == null) {
        leaving.values().stream()
            .filter(old -> rules.renames() && rules.same(index, old))
            .map(ObservedIndex::getName)
            .findFirst()
            .ifPresentOrElse(
                from -> {
                  leaving.remove(from);
                  renamed.add(CommonIndexRename.newBuilder().setFrom(from).setTo(name).build());
                },
                () -> added.add(name));
      } else if (!rules.same(index, namesake)) {
        dropped.add(name);
        added.add(name);
      }
    }
    dropped.addAll(leaving.keySet());
    return new IndexChanges(dropped.stream().sorted().toList(), renamed, added);
  }

  IndexChanges undone() {
    return new IndexChanges(
        /* dropped= */ added,
        renamed.stream()
            .map(one -> one.toBuilder().setFrom(one.getTo()).setTo(one.getFrom()).build())
            .toList(),
        /* added= */ dropped);
  }

  boolean isEmpty() {
    return dropped.isEmpty() && renamed.isEmpty() && added.isEmpty();
  }

  private static List<CapturedIndexPart> keyOf(List<CapturedIndexPart> parts, List<String> names) {
    return parts.isEmpty()
        ? names.stream()
            .map(name -> CapturedIndexPart.newBuilder().setColumn(name).build())
            .toList()
        : parts;
  }
}
