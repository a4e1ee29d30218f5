package ptahydb.workbench.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ptahydb.wire.CommonObjectChange;
import ptahydb.wire.CompareViewQueriesRequest;
import ptahydb.wire.ComparedViewQuery;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.ObjectComment;
import ptahydb.wire.ObservedCommonObjects;
import ptahydb.wire.ObservedView;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SQLView;
import ptahydb.wire.ViewCreation;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.Key;

/** Views. One whose query changes is dropped and created again, with its comment. */
public final class ViewChanges {

  private static final Pattern NOT_OF_A_NAME =
      Pattern.compile("[^\\w$.]+", Pattern.UNICODE_CHARACTER_CLASS);

  private ViewChanges() {}

  /** The declarations of the views that a read holds. */
  public static List<SQLView> declaring(ObservedCommonObjects held) {
    Map<Key, String> comments = comments(held);
    return held.getViewsList().stream()
        .map(view ->
            SQLView.newBuilder()
                .setSchema(view.getIdentity().getSchema())
                .setName(view.getIdentity().getName())
                .setBody(view.getBody())
                .setComment(comments.getOrDefault(Key.of(view.getIdentity()), ""))
                .build())
        .toList();
  }

  public static Map<Key, String> comments(ObservedCommonObjects held) {
    return held.getCommentsList().stream()
        .collect(Collectors.toMap(one -> Key.of(one.getObject()), ObjectComment::getText));
  }

  static List<CommonObjectChange> between(
      Target target,
      DeclaredCommonObjects authored,
      DeclaredCommonObjects prepared,
      ObservedCommonObjects current) {
    String engine = target.engine().getId();
    Map<Key, SQLView> dropped = new HashMap<>();
    declaring(current).forEach(view -> dropped.put(Key.of(view), view));
    Set<Key> same = withTheSameQuery(target, prepared, current);
    List<SQLView> created = new ArrayList<>();
    List<CommonObjectChange> changes = new ArrayList<>();
    for (SQLView view : authored.getViewsList()) {
      if (!same.contains(Key.of(view))) {
        created.add(view);
      } else if (!requireNonNull(dropped.remove(Key.of(view)))
          .getComment()
          .equals(view.getComment())) {
        changes.add(CommentChanges.set(engine, Key.of(view), view.getComment()));
      }
    }
    for (SQLView view : inCreationOrder(dropped.values()).reversed()) {
      changes.add(
          CommonObjectChange.newBuilder().setDropView(Key.of(view).reference(engine)).build());
    }
    for (SQLView view : inCreationOrder(created)) {
      changes.add(
          CommonObjectChange.newBuilder()
              .setCreateView(ViewCreation.newBuilder().setView(view))
              .build());
    }
    return changes;
  }

  private static Set<Key> withTheSameQuery(
      Target target, DeclaredCommonObjects prepared, ObservedCommonObjects current) {
    Map<Key, String> declared =
        prepared.getViewsList().stream().collect(Collectors.toMap(Key::of, SQLView::getBody));
    CompareViewQueriesRequest.Builder request = CompareViewQueriesRequest.newBuilder();
    for (ObservedView held : current.getViewsList()) {
      String query = declared.get(Key.of(held.getIdentity()));
      if (query != null) {
        request.addPairsBuilder().setCurrent(held).setDeclared(query);
      }
    }
    if (request.getPairsCount() == 0) {
      return Set.of();
    }
    target.host().require("schema.view-query-equivalence", "comparing views");
    return target
        .call(ProviderGrpc.getCompareViewQueriesMethod(), request.build())
        .getQueriesList()
        .stream()
        .filter(ComparedViewQuery::getEquivalent)
        .map(answer -> Key.of(answer.getIdentity()))
        .collect(Collectors.toSet());
  }

  /**
   * In name order, but each after the views whose dotted name is a word of its query. So Ptah does
   * not see that a query reads {@code shop.titles} when it says {@code `shop/titles`}.
   */
  private static List<SQLView> inCreationOrder(Collection<SQLView> views) {
    List<SQLView> sorted =
        views.stream().sorted(Comparator.comparing(view -> Key.of(view).qualifiedName())).toList();
    Map<String, List<SQLView>> byName =
        sorted.stream()
            .collect(
                Collectors.groupingBy(
                    view -> Key.of(view).qualifiedName().toLowerCase(Locale.ROOT)));
    List<SQLView> ordered = new ArrayList<>();
    Set<Key> visited = new HashSet<>();
    sorted.forEach(view -> visit(view, byName, visited, ordered));
    return ordered;
  }

  private static void visit(
      SQLView view, Map<String, List<SQLView>> byName, Set<Key> visited, List<SQLView> ordered) {
    if (visited.add(Key.of(view))) {
      NOT_OF_A_NAME
          .splitAsStream(view.getBody().toLowerCase(Locale.ROOT))
          .flatMap(word -> byName.getOrDefault(word, List.of()).stream())
          .forEachOrdered(read -> visit(read, byName, visited, ordered));
      ordered.add(view);
    }
  }
}
