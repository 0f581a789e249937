{#- Takes any kind of item, so a field may be absent. -#}
{% component entry(item) -%}
[{{ item.name | json }}, {{ item.kind | json }}, "{{ item.page }}.html{% if item.anchor %}#{{ item.anchor }}{% endif %}", {{ item.summary | plain | json }}, [
{%- if item.rust_name %}{{ item.rust_name | json }},{% endif %}
{%- if item.builders %}{{ item.builders[0].rust_name | json }},{% endif %}
{%- for name in item.mnemonics or [] %}{{ name | json }},{% endfor %}
{%- for other in [...(item.targets or []), ...(item.modules or [])] %}{{ other.name | json }},{% endfor -%}
], [
{%- for list in ["operands", "attributes", "parameters", "results", "regions", "successors", "methods", "fixed", "cases", "forms", "fields"] %}
{%- if item.anchor %}{% for member in item[list] or [] %}{{ member.name | json }},{% if member.rust_name %}{{ member.rust_name | json }},{% endif %}{% endfor %}{% endif %}
{%- endfor %}
{%- for builder in (item.builders or [])[1:] %}{{ builder.call | split(pat="(") | first | json }},{% endfor %}
{%- for owner in [item, ...(item.targets or [])] %}{% for name in owner.features or [] %}{{ name | json }},{% endfor %}{% endfor %}
{%- for form in item.forms or [] %}{% for part in form.syntax %}{% if not part.page %}{{ part.name | json }},{% endif %}{% endfor %}{% endfor -%}
], [{{ (item.description or "") | plain | json }}
{%- if item.source %},{{ item.source | json }}{% endif %}
{%- if item.syntax is string %},{{ item.syntax | json }}{% endif %}
{%- for rule in item.rules or [] %}{% if rule.message %},{{ rule.message | plain | json }}{% endif %}{% endfor %}
{%- for list in ["operands", "attributes", "parameters", "results", "regions", "successors", "methods", "builders", "cases", "forms", "targets"] %}
{%- if item.anchor or list == "targets" %}{% for member in item[list] or [] %}{% if member.description %},{{ member.description | plain | json }}{% endif %}{% endfor %}{% endif %}
{%- endfor -%}
]],
{%- endcomponent -%}
// Each entry is a name, a kind, an address, a summary, other names, the names of its members, and
// the rest of its text. A page opened from disk can load a script, but cannot fetch JSON.
const SEARCH_INDEX = [
{%- for set in instruction_sets %}
{%- for item in [set, ...set.encodings, ...set.operand_kinds, ...set.modifiers, ...set.data_types] %}
{{ <entry item /> }}
{%- endfor %}
{%- for encoding in set.encodings %}{% for item in encoding.instructions %}
{{ <entry item /> }}
{%- endfor %}{% endfor %}
{%- endfor %}
{%- for dialect in dialects %}
{%- for item in [dialect, ...dialect.ops, ...dialect.views, ...dialect.types, ...dialect.attributes, ...dialect.extensions, ...dialect.enums, ...dialect.traits, ...dialect.helpers] %}
{{ <entry item /> }}
{%- endfor %}
{%- endfor %}
];
