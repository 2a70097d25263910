import { passedOn, presence, provider, type TypeSpec } from '../declare';

const NOTES = 'notes notes_url';
const ICON = 'icon_image icon_image_alt';
const MAPS = 'vrml_image statusmap_image';
const TEMPLATE = 'register use';
const CHECKED = `display_name check_command initial_state max_check_attempts check_interval retry_interval
  active_checks_enabled passive_checks_enabled check_period check_freshness freshness_threshold event_handler
  event_handler_enabled low_flap_threshold high_flap_threshold flap_detection_enabled flap_detection_options
  failure_prediction_enabled process_perf_data retain_status_information retain_nonstatus_information contacts
  contact_groups notification_interval first_notification_delay notification_period notification_options
  notifications_enabled stalking_options action_url poller_tag business_impact ${NOTES} ${ICON} ${TEMPLATE}`;
const DEPENDENCY = `dependent_host_name dependent_hostgroup_name host_name hostgroup_name inherits_parent
  execution_failure_criteria notification_failure_criteria dependency_period ${TEMPLATE}`;
const ESCALATION = `host_name hostgroup_name contacts contact_groups first_notification last_notification
  notification_interval escalation_period escalation_options ${TEMPLATE}`;
const NOTIFIED = ['host', 'service']
  .map(
    (kind) =>
      `${kind}_notifications_enabled ${kind}_notification_period ${kind}_notification_options ${kind}_notification_commands`,
  )
  .join(' ');

/** Objects that Nagios gives no name of their own are known by this one. */
const UNNAMED = '_naginator_name';

const OBJECTS: readonly (readonly [kind: string, namevar: string, directives: string])[] = [
  ['command', 'command_name', 'command_line poller_tag'],
  [
    'contact',
    'contact_name',
    `alias contactgroups email pager address1 address2 address3 address4 address5 address6 can_submit_commands
    retain_status_information retain_nonstatus_information ${NOTIFIED} ${TEMPLATE}`,
  ],
  ['contactgroup', 'contactgroup_name', `alias members contactgroup_members ${TEMPLATE}`],
  ['host', 'host_name', `alias address parents hostgroups obsess_over_host realm ${MAPS} ${CHECKED}`],
  ['hostdependency', UNNAMED, DEPENDENCY],
  ['hostescalation', UNNAMED, ESCALATION],
  ['hostextinfo', 'host_name', `${NOTES} ${ICON} ${MAPS} ${TEMPLATE}`],
  ['hostgroup', 'hostgroup_name', `alias members hostgroup_members action_url realm ${NOTES} ${TEMPLATE}`],
  [
    'service',
    UNNAMED,
    `host_name hostgroup_name service_description servicegroups is_volatile normal_check_interval
    retry_check_interval parallelize_check obsess_over_service ${CHECKED}`,
  ],
  ['servicedependency', UNNAMED, `dependent_service_description service_description ${DEPENDENCY}`],
  ['serviceescalation', UNNAMED, `servicegroup_name service_description ${ESCALATION}`],
  ['serviceextinfo', UNNAMED, `host_name service_description action_url ${NOTES} ${ICON} ${TEMPLATE}`],
  ['servicegroup', 'servicegroup_name', `alias members servicegroup_members action_url ${NOTES} ${TEMPLATE}`],
  [
    'timeperiod',
    'timeperiod_name',
    `alias sunday monday tuesday wednesday thursday friday saturday exclude ${TEMPLATE}`,
  ],
];

export const nagiosTypes = (): TypeSpec[] =>
  OBJECTS.map(([kind, namevar, directives]) => ({
    name: `nagios_${kind}`,
    doc: `A ${kind} definition in the configuration of Nagios.`,
    key: [namevar],
    attributes: {
      [namevar]: "The definition's name. By default, the title.",
      ensure: presence('definition'),
      target: 'The configuration file that holds it.',
      owner: "That file's owner.",
      group: "That file's group.",
      mode: "That file's permissions.",
      ...passedOn(directives, (name) => `The Nagios directive ${name}.`),
      provider: provider('naginator'),
    },
  }));
