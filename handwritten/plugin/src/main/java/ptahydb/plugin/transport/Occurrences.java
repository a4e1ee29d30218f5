package ptahydb.plugin.transport;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Finds every message of one type inside another, at any depth. It follows only the fields whose
 * type can lead to one, so the bulk of a large message is never read.
 */
@SuppressWarnings(
    "ReferenceEquality") // An untouched part is the same object; equals would read it.
final class Occurrences<T extends Message> {
  private final Class<T> type;
  private final Descriptor target;
  private final Map<Descriptor, List<FieldDescriptor>> leadingFields = new ConcurrentHashMap<>();

  Occurrences(Class<T> type, Descriptor target) {
    this.type = type;
    this.target = target;
  }

  void forEach(Message root, Consumer<T> action) {
    replaceIn(
        root,
        found -> {
          action.accept(found);
          return found;
        });
  }

  /** The root with each occurrence replaced, sharing every part that did not change. */
  @SuppressWarnings("unchecked") // A message's builder builds that message's class.
  <M extends Message> M replace(M root, UnaryOperator<T> replacement) {
    return (M) replaceIn(root, replacement);
  }

  private Message replaceIn(Message message, UnaryOperator<T> replacement) {
    if (type.isInstance(message)) {
      return replacement.apply(type.cast(message));
    }
    Message.Builder changed = null;
    for (FieldDescriptor field : leadingFields(message.getDescriptorForType())) {
      if (!field.isRepeated() && !message.hasField(field)) {
        continue;
      }
      Object before = message.getField(field);
      Object after =
          before instanceof List<?> elements
              ? replaceInEach(elements, replacement)
              : replaceIn((Message) before, replacement);
      if (after != before) {
        changed = (changed == null ? message.toBuilder() : changed).setField(field, after);
      }
    }
    return changed == null ? message : changed.build();
  }

  private List<?> replaceInEach(List<?> elements, UnaryOperator<T> replacement) {
    var replaced = new ArrayList<Message>(elements.size());
    boolean changed = false;
    for (Object element : elements) {
      replaced.add(replaceIn((Message) element, replacement));
      changed |= replaced.getLast() != element;
    }
    return changed ? replaced : elements;
  }

  private List<FieldDescriptor> leadingFields(Descriptor holder) {
    return leadingFields.computeIfAbsent(
        holder,
        _ -> holder.getFields().stream().filter(field -> leads(field, new HashSet<>())).toList());
  }

  private boolean leads(FieldDescriptor field, Set<Descriptor> visited) {
    if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
      return false;
    }
    Descriptor held = field.getMessageType();
    return held == target
        || (visited.add(held) && held.getFields().stream().anyMatch(next -> leads(next, visited)));
  }
}
