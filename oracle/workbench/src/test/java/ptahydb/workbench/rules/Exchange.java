package ptahydb.workbench.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import io.grpc.MethodDescriptor.PrototypeMarshaller;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.wire.ProviderGrpc;

/**
 * A valid request and reply of one RPC, read from a resource, with the edits to try on them.
 *
 * <p>A resource has sections headed {@code [name]}. Messages are in protobuf's text format, where
 * {@code $name(a,b)} stands for that section of {@code macros.txt}. An edit is {@code path =
 * value}, {@code path += item}, {@code path clear} or {@code path repeat}.
 */
record Exchange(String rpc, Message request, Message reply, Map<String, String> sections) {
  private static final Map<String, String> MACROS = sectionsOf("macros");
  private static final Pattern MACRO = Pattern.compile("\\$([a-z]\\w*)(?:\\(([^()]*)\\))?");
  private static final Pattern EDIT = Pattern.compile("(\\S+) (=|\\+=|clear|repeat) ?(.*)");

  /** Reads the resource named after an RPC, or after an RPC and a variant: {@code Inspect-x}. */
  static Exchange read(String name) {
    String rpc = name.replaceFirst("-.*", "");
    var method =
        ProviderGrpc.getServiceDescriptor().getMethods().stream()
            .filter(candidate -> rpc.equals(candidate.getBareMethodName()))
            .findFirst()
            .orElseThrow();
    Map<String, String> sections = sectionsOf(name);
    return new Exchange(
        rpc,
        parse(prototype(method.getRequestMarshaller()), sections.get("request")),
        parse(prototype(method.getResponseMarshaller()), sections.get("reply")),
        sections);
  }

  /** A check that has negotiated with the test provider and opened its session. */
  static ContractCheck connected() {
    ContractCheck contract = new ContractCheck();
    List.of("Describe", "ResolveDatabaseContext", "Open").forEach(n -> read(n).check(contract));
    return contract;
  }

  void check(ContractCheck contract) {
    contract.check(rpc, request, reply);
  }

  List<String> lines(String section) {
    return sections.getOrDefault(section, "").lines().filter(line -> !line.isBlank()).toList();
  }

  /** Applies an edit whose path starts at {@code request} or {@code reply}. */
  Exchange with(String edit) {
    Matcher parts = EDIT.matcher(edit);
    if (!parts.matches()) {
      throw new IllegalArgumentException("not an edit: " + edit);
    }
    List<String> path = List.of(parts.group(1).split("\\.", -1));
    boolean ofRequest = path.getFirst().equals("request");
    Message edited =
        edit(
            ofRequest ? request : reply,
            path.subList(1, path.size()),
            parts.group(2),
            parts.group(3));
    return new Exchange(rpc, ofRequest ? edited : request, ofRequest ? reply : edited, sections);
  }

  /** The same exchange with a feature gone from every list of features. */
  Exchange without(String feature) {
    return new Exchange(rpc, without(request, feature), without(reply, feature), sections);
  }

  private static Message without(Message message, String feature) {
    String text = TextFormat.printer().printToString(message);
    return parse(message, text.replaceAll("\\b(target_)?features: \"" + feature + "\"", ""));
  }

  private static Message edit(Message message, List<String> path, String verb, String text) {
    String[] step = path.getFirst().split("[\\[\\]]", -1);
    Descriptor type = message.getDescriptorForType();
    FieldDescriptor field = type.findFieldByName(step[0]);
    Message.Builder edited = message.toBuilder();
    List<String> rest = path.subList(1, path.size());
    if (step.length > 1) {
      List<Object> items = new ArrayList<>((List<?>) message.getField(field));
      int index = Integer.parseInt(step[1]);
      if (!rest.isEmpty()) {
        items.set(index, edit((Message) items.get(index), rest, verb, text));
      } else {
        switch (verb) {
          case "clear" -> items.remove(index);
          case "repeat" -> items.add(items.get(index));
          default -> items.set(index, parseField(message, field, text).getRepeatedField(field, 0));
        }
      }
      return edited.setField(field, items).build();
    }
    if (!rest.isEmpty()) {
      return edited
          .setField(field, edit((Message) message.getField(field), rest, verb, text))
          .build();
    }
    if (!verb.equals("+=")) {
      edited.clearField(field);
    }
    return (verb.equals("clear") ? edited : edited.mergeFrom(parseField(message, field, text)))
        .build();
  }

  private static Message parseField(Message holder, FieldDescriptor field, String text) {
    return parse(holder, field.getName() + ": " + text);
  }

  private static Message parse(Message type, String text) {
    Message.Builder message = type.newBuilderForType();
    try {
      TextFormat.merge(expand(text), message);
    } catch (TextFormat.ParseException e) {
      throw new IllegalArgumentException(e.getMessage() + " in " + expand(text), e);
    }
    return message.build();
  }

  private static String expand(String text) {
    return MACRO
        .matcher(text)
        .replaceAll(use -> {
          String body = MACROS.get(use.group(1));
          String[] arguments = use.group(2) == null ? new String[0] : use.group(2).split(",", -1);
          for (int i = 0; i < arguments.length; i++) {
            body = body.replace("$" + (i + 1), arguments[i]);
          }
          return Matcher.quoteReplacement(expand(body.strip()));
        });
  }

  private static Message prototype(Object marshaller) {
    return (Message) ((PrototypeMarshaller<?>) marshaller).getMessagePrototype();
  }

  private static Map<String, String> sectionsOf(String name) {
    try (InputStream in = Exchange.class.getResourceAsStream(name + ".txt")) {
      Map<String, String> sections = new LinkedHashMap<>();
      String section = "";
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.matches("\\[\\w+]")) {
          section = line.substring(1, line.length() - 1);
        } else if (!line.startsWith("#")) {
          sections.merge(section, line + "\n", String::concat);
        }
      }
      return sections;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
