/** Queries about the site in test/site/lab: some in shapes that public code uses, some at the edges, some generated. */
import type { Json } from '../../../src-shared/catalog';

const lines = (text: string): string[] => text.trim().split(/\s*\n\s*/);

const CONDITIONS: Readonly<Record<string, string[]>> = {
  'nodes[certname]': lines(String.raw`
    certname = "db1.a.example.com"
    certname ~ '^web\d+\.a'
    certname !~ "[[:digit:]]{2}"
    certname in ["web1.a.example.com", "lb-1.b.example.com", "gone"]
    deactivated is null
    report_timestamp is not null
    latest_report_status = "changed"
    latest_report_noop = false
    catalog_environment = "production"
    facts_timestamp > "2020-01-01T00:00:00.000Z"
    resources { type = "Class" and title = "Web" }
    facts { name = "zone" and value = "a" }
    inventory { facts.os.family = "RedHat" }
    fact_contents { path = ["os", "release", "major"] and value = "12" }
    certname in resources[certname] { exported = true and type = "Notify" }`),
  'inventory[certname]': lines(String.raw`
    facts.os.family = "Debian"
    facts.rack >= 2
    facts.load < 1.5
    facts.is_virtual = true
    facts.mixed = 8
    facts.mixed > 7
    facts.mixed < "9"
    facts.mixed ~ "8|deep"
    facts.owner.team ~ "^d"
    facts.owner.team = "ops"
    facts.owner.pager is null
    facts.owner.pager is not null
    facts.owner.pager ~ "2"
    facts.labels = "y"
    facts.labels = ["x", "y"]
    facts.labels[0] = "y"
    facts.disks[1].size < 60
    facts.disks.1.name = "sdb"
    facts.slots.1 = "disk"
    facts.networking.interfaces."eth0.5".ip ~ "^198"
    facts.os.release.major > "11"
    trusted.extensions.pp_role = "web"
    trusted.certname ~ "b\\."`),
  'facts[certname, name, value]': lines(String.raw`
    name = "mixed"
    name in ["rack", "load"]
    name ~ "^(zone|role)$"
    value = 2
    value = "8"
    value > 2
    value ~ "^[ab]$"
    value in [1, 10]
    value = false
    certname = "web2.a.example.com"`),
  'fact_contents[certname, path, value]': lines(String.raw`
    path = ["disks", 0, "size"]
    path ~> ["networking", "interfaces", "eth", "ip"]
    path ~> [".*", "1"]
    name = "owner"
    value is null
    value >= 100
    value ~ "^sd"
    facts { name = "labels" }`),
  'resources[certname, type, title]': lines(String.raw`
    type = "Class"
    title ~ "(?i)^WEB"
    exported = true
    tag = "ZONE-A"
    tags = "base"
    tag ~ "^zone"
    line > 10
    line is null
    parameters.port = 8081
    parameters.port > 8081
    parameters.tls.on = true
    parameters.sites = ["blog"]
    parameters.ensure ~ "^r"
    parameters.ensure is not null
    parameters.weight = 1
    nodes { certname ~ "^db" }`),
};

const PQL = lines(String.raw`
  nodes {}
  inventory { certname = "web1.a.example.com" }
  resources { type = "Rich" }
  resources { type = "Class" and certname ~ "^db" }
  fact_contents { name = "slots" }
  facts { name = "serial" and value = 9007199254740993 }
  facts { name = "serial" and value = 9007199254740992 }
  nodes[] { certname ~ "db" }
  inventory[facts] { resources { type = "Class" and title = "Db" } }
  inventory[certname, facts.os.family, facts.owner.team, trusted.extensions] { order by certname desc }
  inventory[facts.disks.0.name, facts.slots.0] {}
  inventory[facts.disks[0].name] {}
  inventory[facts.networking.interfaces."eth0.5".ip] {}
  inventory[certname] { facts.networking.interfaces.match("eth.*").ip = "198.51.100.1" }
  inventory[certname] { facts.networking.interfaces.match("eth.*").ip ~ "^198" }
  inventory[certname] { facts.match("lab.*").match("\d") = "z" }
  inventory[certname] { facts.match("nothing") = "z" }
  inventory[certname] { facts.os.family in ["Debian", "Suse"] }
  inventory[certname] { facts.role in facts[value] { name = "role" } }
  inventory[certname] { order by facts.rack }
  inventory[certname] { facts.os = "Debian" }
  inventory[certname] { facts.os ~ '"family": "Debian", "release"' }
  inventory[certname] { facts.load = 2 }
  inventory[certname] { facts.load ~ '^2\.0$' }
  inventory[facts.os.family, count()] { group by facts.os.family }
  inventory[count()] { group by facts.os.family }
  inventory[facts.role, facts.zone, count(certname)] { facts.rack > 1 group by facts.role, facts.zone }
  nodes[certname] { (resources { type =  "Class" and title = "Web" } or resources { type = "Site" }) order by certname }
  nodes[certname] { order by certname limit 2 }
  nodes[certname] { limit 2 offset 1 order by certname desc }
  nodes[certname] { order by report_timestamp, certname }
  nodes[certname] { order by report_timestamp desc, certname asc }
  nodes[certname] { order by certname offset 4 }
  nodes[certname] { limit 3 }
  nodes[certname] { limit 0 }
  nodes[certname] { limit -1 }
  nodes[certname] { limit 1 limit 2 }
  nodes[count()] {}
  nodes[count()] { certname = "none" }
  nodes[min(certname), max(certname)] {}
  nodes[sum(certname)] {}
  nodes[certname, count()] {}
  nodes[count()] { order by certname }
  nodes[latest_report_status, count()] { group by latest_report_status }
  nodes[certname] { group by certname }
  nodes { group by certname }
  nodes[certname] { node_state = "active" }
  nodes[certname] { resources {} }
  nodes[certname] { certname in resources { type = "Site" } }
  nodes[certname] { certname in nodes[certname] { order by certname desc limit 2 } }
  nodes[certname] { certname in facts[certname, name] {} }
  nodes[certname] { certname = 5 }
  nodes[certname] { certname > "a" }
  nodes[certname] { certname in [1, 2] }
  nodes[certname] { certname ~ "(" }
  nodes[certname] { certname ~ "*web" }
  nodes[certname] { certname ~ '\yweb1\y' }
  nodes[certname] { certname ~ '\bweb' }
  nodes[certname] { certname ~ '\Alb\-1[.]\w' }
  nodes[certname] { certname ~ '^[\w-]+\.b' }
  nodes[certname] { certname ~ '^(?!web)' }
  nodes[certname] { certname ~ '\q' }
  nodes[certname] { certname ~ "web\.a" }
  nodes[certname] { facts.role = "web" }
  nodes[certname] { deactivated = "x" }
  nodes[certname] { facts_timestamp < "yesterday" }
  nodes[certname] { latest_report_noop = "false" }
  nodes[certnme] {}
  nodes[certname] { certname == "a" }
  nodes[certname] { certname = web }
  nodes[certname] { certname = "a" AND certname = "b" }
  nodes[certname] { (certname = "a")or(certname = "b") }
  nodes[certname]{certname~"db"order by certname}
  nodes[certname] { order by certname , expired }
  nodes[certname] { certname in [] }
  nodes[certname] { certname is  null }
  nodes[certname] { ! ! certname ~ "db" }
  nodes[certname] { not certname ~ "db" }
  nodes[certname] { certname = "a"
  nodes[certname]
  node[certname] {}
  facts[certname, name, value] { name in ["networking", "os"] and resources { type = "Class" and title = "Lb" } }
  facts[value, count()] { name = "role" group by value }
  facts[value, count()] { name = "mixed" group by value }
  facts[value, count()] { name = "role" group by value order by value }
  facts[name, count()] { group by name }
  facts[value] { name = "mixed" order by value, certname }
  facts[value] { name = "labels" order by value }
  facts[value] { name = "rack" order by value desc }
  facts[value] { name = "os" order by value }
  facts[sum(value), avg(value), min(value), max(value)] { name = "rack" }
  facts[sum(value), min(value), max(value)] { name = "load" }
  facts[sum(value)] { name = "none" }
  facts[sum(value)] { name = "role" }
  facts[count(value)] { name = "role" }
  facts[certname] { value > "1" }
  facts[certname] { name = "labels" and value = ["y"] }
  facts[certname] { name = "mixed" and value in [8, "8"] }
  facts[certname] { value.family = "Debian" }
  facts[certname, name] { fact_contents { value = "sdb" } }
  facts[certname] { [certname, name] in fact_contents[certname, name] { value = "z" } }
  facts[certname, name] { value in resources[title] { type = "Site" } or value in nodes[certname] {} }
  fact_contents[max(value)] { path ~> ["disks", ".*", "size"] }
  fact_contents[path] { path in [["os", "family"], ["labels", 1]] }
  fact_contents[path, count()] { name = "disks" group by path }
  fact_contents[certname] { path = "os" }
  fact_contents[certname] { name ~> ["os"] }
  resources[parameters] { type = "Host" and exported = true and tag = "all" and nodes { deactivated is null and expired is null } order by certname, title }
  resources[certname, parameters.port, parameters.tls.ports] { type = "Class" and title = "Web" order by certname }
  resources[type, count()] { exported = false group by type }
  resources[certname, count()] { group by certname }
  resources[min(line), max(line), count(line)] { type = "File" }
  resources[parameters] { type = "class" }
  resources[title] { title in facts[value] { name = "clientcert" } }
  resources[title] { type = "Class" and inventory { facts.zone = "b" } }
  resources[title] { type = "Class" and facts { name = "zone" } }
  resources[title] { parameters.alias = ["/etc/motd"] }
  resources[title] { parameters.password is not null }
  resources[title] { parameters is null }
  resources[title] { exported = "true" }
  resources[title] { line = "5" }
  resources[title] { line in [5, 6] }
  resources[title] { tags in ["base"] }
  resources[title] { tag in ["base"] }
  resources[title] { file ~ "site.pp$" and type = "Exec" }
  resources[tag] {}
  resources[title] { order by tag }
  resources[title, line] { certname ~ "^db" order by line desc, type, title }
  resources { certname = 'web1.a.example.com' and type     = 'Class' and title    = 'Web' }
  resources[count()] {type = "Site" and title = "shop"}
  resources[certname] { type = "Class" and title = "Web" and parameters.port = 8081 and !(certname = "x") }
  resources[title, parameters]{ exported=true and type='Notify' }
  resources[parameters] { environment in ['production', 'staging'] and type = 'Host' and exported = true order by certname, title }
  resources[parameters] { (environment = "production") and type = 'Site' order by certname asc, title desc limit 3 offset 1 }
  resources[certname, tags] { type = "Host" and exported = true }
  resources[certname, title, exported] { type = "Host" }
  resources[title, parameters] { type = "File" or type = "Exec" or type = "Service" }
  resources[type, title] { parameters.require = "Package[nginx]" }
  resources[type, title] { parameters.require ~ "nginx" }
  resources[type, title] { parameters.tag = "All" }
  resources[parameters.port, count()] { type = "Site" group by parameters.port }
  resources[type, title, count()] { type ~ "^S" group by type, title }
  nodes [ certname ]{}
  nodes { deactivated is null }
  nodes[certname] { report_timestamp is null or report_timestamp < "2030-01-01T00:00:00Z" }
  nodes[certname] { report_timestamp > "2024-01-02" }
  nodes[certname] { facts_environment = "production" and !(certname in inventory[certname] { facts.zone = "a" }) }
  nodes[certname] { expired is not null }
  nodes[certname] { certname != "db1.a.example.com" and certname !~ "^lb" }
  nodes[certname] { reports { status = "failed" } }
  nodes[certname, to_string(facts_timestamp, "YYYY")] {}
  nodes[certname] { node_state = "inactive" }
  nodes[certname] { certname = "gone.a.example.com" }
  inventory[facts] { trusted.certname = 'db1.a.example.com' }
  inventory[certname] { trusted.extensions.pp_role = 'web' and trusted.authenticated = 'remote' }
  inventory[certname] { facts.trusted.extensions.pp_role = "web" and nodes { deactivated is null } }
  inventory[certname, trusted] {}
  inventory[certname, environment] { environment = "production" limit 2 order by certname }
  inventory[certname,facts.networking.ip]{facts.zone='a' and facts.role!='web'}
  inventory[certname] { certname ~ "^web\\d+.*"}
  inventory[certname] { facts.zone in ["a"] or facts.rack in [10] }
  inventory[certname] { facts.nothing is null }
  inventory[certname] { facts.nothing != "x" }
  inventory[certname] { facts.rack = "2" }
  inventory[certname] { facts.role ~ "(?i)WEB" }
  inventory[certname, facts.nothing] {}
  facts[certname,value] { certname='web1.a.example.com' and name = 'zone' }
  facts { name = "networking" and certname in resources[certname] { type = "Class" and title = "Web" } }
  facts[value] { name = "role" group by value }
  facts[name] { certname ~ "^lb" order by name }
  facts[certname, value] { name = "trusted" }
  fact_contents[certname, value] { path = ["networking", "ip"] and certname in inventory[certname] { facts.role = "web" } order by certname }
  fact_contents[value, count()] { path = ["os", "family"] group by value }
  nodes[certname] { certname in facts[name, certname] {} }
  nodes[certname] { [certname, catalog_environment] in facts[certname] {} }
  nodes[certname] { certname in resources[certname, title] { type = "Site" } }
  nodes[certname, report_timestamp] { order by report_timestamp, certname }
  nodes[certname] { report_timestamp is not null order by report_timestamp desc }
  nodes[certname] { order by expired, certname offset 0 }
  inventory[facts.role] { order by certname }
  inventory[facts.role] { order by timestamp }
  facts[value] { name = "role" order by environment, certname }
  fact_contents[value] { name = "labels" order by certname, path }
  resources[parameters] { type = "Site" order by environment, certname, title }
  resources[count()] { group by certname }
  resources[title] { type = "Site" order by parameters, certname, title }
  catalogs[count()] {}
  factsets[certname] {}
`);

const ofClass = (title: string): Json => [
  'in',
  'certname',
  [
    'extract',
    'certname',
    ['select_resources', ['and', ['=', 'type', 'Class'], ['=', 'title', title], ['=', 'exported', false]]],
  ],
];
const names = (entity: string, filter: Json): Json => ['from', entity, ['extract', ['certname'], filter]];
const titles = (filter: Json): Json => ['from', 'resources', ['extract', ['certname', 'title'], filter]];
const ofFact = (test: Json): Json => ['select_facts', ['and', ['=', 'name', 'mixed'], test]];

const AST: Json[] = [
  ['from', 'nodes'],
  ['from', 'nodes', ['limit', 1], ['order_by', [['certname', 'desc']]]],
  ['from', 'facts', ['extract', 'value', ['and', ofClass('Web'), ['or', ['=', 'name', 'rack']]]]],
  ['from', 'facts', ['extract', [['function', 'count'], 'name'], ['~', 'name', '^r'], ['group_by', 'name']]],
  ['from', 'resources', ['extract', [['function', 'count'], 'type'], ['group_by', 'type']]],
  ['from', 'inventory', ['extract', 'certname'], ['order_by', ['certname']], ['offset', 3]],
  ['from', 'fact-contents', ['extract', 'value', ['=', 'path', ['os', 'family']]]],
  names('nodes', ['AND', ['=', ['node', 'active'], true], ['NOT', ofClass('Db')]]),
  names('nodes', ['=', ['fact', 'zone'], 'a']),
  names('nodes', ['~', ['fact', 'role'], 'b$']),
  names('nodes', ['>', ['fact', 'rack'], 2]),
  names('nodes', ['<', ['fact', 'mixed'], 9]),
  names('nodes', ['>', ['fact', 'rack'], '2']),
  names('nodes', ['=', ['fact', 'is_virtual'], true]),
  names('nodes', ['in', ['fact', 'role'], ['array', ['db', 'lb']]]),
  names('nodes', ['in', ['fact', 'mixed'], ['array', [8, '8']]]),
  names('nodes', ['in', 'certname', ['extract', 'certname', ofFact(['>', 'value', 1])]]),
  names('nodes', ['in', 'certname', ['extract', ['certname'], ofFact(['>', 'value', 1])]]),
  names('nodes', [
    'in',
    'certname',
    [
      'extract',
      'certname',
      ['select_fact_contents', ['and', ['~>', 'path', ['disks', '.*', 'size']], ['>', 'value', 300]]],
    ],
  ]),
  names('nodes', ['in', 'certname', ['extract', 'certname', ['select-resources', ['=', 'type', 'Site']]]]),
  names('nodes', ['in', 'certname', ['from', 'resources', ['extract', 'certname', ['=', 'type', 'Site']]]]),
  names('nodes', ['subquery', 'facts', ['=', 'name', 'owner']]),
  names('nodes', ['null?', 'report_timestamp', false]),
  names('nodes', ['=', 'latest_report_status', null]),
  names('nodes', ['in', 'certname', ['array', []]]),
  names('nodes', ['and']),
  names('nodes', ['not', ['=', 'certname', 'a'], ['=', 'certname', 'b']]),
  names('nodes', ['=', 'certname']),
  names('nodes', ['!=', 'certname', 'a']),
  names('nodes', ['=', ['parameter', 'port'], 1]),
  names('inventory', ['=', 'facts.os', { family: 'Debian' }]),
  names('fact_contents', ['~>', 'path', ['labels', 2]]),
  titles(['=', ['parameter', 'port'], 8082]),
  titles(['=', ['parameter', 'port'], '8082']),
  titles(['=', ['parameter', 'sites'], ['shop', 'blog']]),
  titles(['~', ['parameter', 'ensure'], 'run.*']),
  titles(['~', ['parameter', 'ensure'], 'run']),
  titles(['>', ['parameter', 'port'], 1]),
  titles(['and', ['=', 'type', 'Service'], ['not', ['=', ['parameter', 'enable'], false]]]),
  titles(['and', ['=', 'type', 'Package'], ['=', ['fact', 'zone'], 'b']]),
  titles(['and', ['=', 'type', 'Class'], ['=', ['node', 'active'], true], ['or', ['=', 'title', 'Db']]]),
  titles(['and', ['=', 'environment', 'production'], ['=', 'parameters.tls.on', true]]),
  titles(['or', ['=', ['parameter', 'enable'], true], ['=', ['parameter', 'enable'], 'manual']]),
  names('nodes', ['and', ['=', ['fact', 'os.family'], 'Debian'], ['=', 'node_state', 'active']]),
  names('facts', ['and', ['in', 'name', ['array', ['owner', 'mixed']]], ['null?', 'value', false]]),
  names('inventory', ['=', 'facts.disks', [{ name: 'sdb' }]]),
  titles(['=', 'parameters.tls', { ports: [443] }]),
  titles(['=', ['parameter', 'tls'], { on: true, ports: [443, 8443] }]),
  ['from', 'nodes', ['~', 'certname', 'lb']],
  ['=', 'certname', 'a'],
  ['from', 'machines'],
  ['from', 'nodes', 'certname'],
  '["from", "nodes", ["extract", "certname"]]',
];

/** Each condition alone and negated, and then with others that a fixed stride picks. */
function generated(head: string, conditions: string[]): string[] {
  return conditions
    .flatMap((condition, index) => {
      const other = (stride: number): string =>
        conditions[(index * stride + stride) % conditions.length] ?? '';
      const mixed = [
        `${condition} and !${other(3)}`,
        `!(${condition} or ${other(5)}) or ${other(7)} and ${other(2)}`,
      ];
      return [condition, `!${condition}`, mixed[index % 2] ?? ''];
    })
    .map((filter) => {
      // The rows of one node are enough for an entity that has many.
      const isLarge = !/^(nodes|inventory)/.test(head) && filter.includes('!');
      return `${head} { ${isLarge ? `certname ~ "^web2" and (${filter})` : filter} }`;
    });
}

export const QUERIES: Json[] = [
  ...PQL,
  ...AST,
  ...Object.entries(CONDITIONS).flatMap((entry) => generated(...entry)),
];
