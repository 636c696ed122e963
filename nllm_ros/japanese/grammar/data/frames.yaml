# Case frames. A row says which verbs, with which slots in any order, make which kind of order.
#
#   does    a function of steps.py                     verbs  classes of words/data/verbs.yaml; `none` is no verb, or お願いします
#   needs   slots that must be filled                  may    slots that may be; any other slot rules the row out
#   with    what the verb itself fills                 moods  the only moods that the verb may be in
#   marks   marks that it leaves (marks.py lists them)
version: 1

# Names for slots that go together.
groups:
  vehicle: addressed moved
  any: vehicle little
  filming: addressed little here at at_home altitude kept same_height delay
  travel: begun vehicle speed slow altitude kept same_height same_heading facing watching from_here flat straight delay following
  level_flight: travel little at here
  on_the_spot: any here at at_home altitude kept same_height delay
  climbing: begun any here from_here at height straight upright same_heading delay
  turning: begun on_the_spot wards nose whirl from_here
  circling: begun on_the_spot whirl ring slow
  falling_back: vehicle home homeward breaking_off automatic standing
  working: begun vehicle afresh
  surveying: working of_a_job mapping height altitude reached kept same_height gsd overlap sidelap both_laps spacing course point nose heading stated speed also_area to_and_fro following whirl
  inspecting: working of_a_job along face all_round gap layered bottom top target every tier height altitude reached photo whirl surface also_face also_structure
  continuing: working work rest kind area structure route job as_for from_here
  rounding: any slow structure centre gap same_height from_here
  closing_in: any slow structure surface from_here same_height straight
  coming_home: begun vehicle from_here straight automatic delay giving_up

# What an order is done under. A correction of the order leaves open whether it still holds.
circumstances: >-
  at at_home onto altitude speed slow via origin stop facing watching same_heading delay watched level sign camera cap limited paced lasting path
  centre radius duration
# Slots that may be filled more than once.
lists: via stop sensor also_face also_structure also_area

# A needed slot that is empty gets a question, which offers the order with this value. Any other rules the row out.
questions:
  distance: ASK_AMOUNT
  angle: ASK_AMOUNT
  tilted: ASK_AMOUNT
  most: ASK_AMOUNT
  fastest: ASK_AMOUNT
  way: ASK_DIRECTION
  side: ASK_DIRECTION
  tilt: ASK_DIRECTION
  vertical: ASK_DIRECTION
  goal: ASK_PLACE
  route: ASK_PLACE
  radius: ASK_ORBIT
  laps: ASK_ORBIT
  spin: ASK_DIRECTION
  interval: ASK_AMOUNT
  area: ASK_AREA
  structure: ASK_STRUCTURE
  name: ASK_NAME
  note: ASK_NOTE

frames:
  # Leaving the ground, and coming back to it.
  - {does: take_off, verbs: takeoff, may: begun any launch here from_here altitude target height upright straight automatic delay}
  - {does: take_off, verbs: takeoff, needs: distance, may: any here from_here vertical, with: {vertical: up}, marks: loose}
  - {does: take_off, verbs: begin, needs: flight, marks: common loose}
  - {does: take_off, verbs: send fly, may: vehicle, marks: common alone guess}
  - {does: land, verbs: land, may: begun any descending here down_here ground upright straight automatic delay}
  - {does: land, verbs: land, needs: onto, may: any ground straight}
  - {does: land, verbs: land, needs: at, may: any ground straight}
  - {does: land, verbs: none, needs: landing onto, marks: guess}
  - {does: land, verbs: alight, needs: at, may: any ground straight, marks: guess}
  - {does: land, verbs: alight, needs: onto, may: any, marks: common doubt}
  - {does: land, verbs: alight sink, needs: ground, may: any here down_here upright straight, marks: loose}
  - {does: land, verbs: alight, needs: down_here, may: any, marks: loose}
  - {does: land, verbs: alight, needs: here, may: vehicle, marks: loose}
  - {does: come_home, verbs: return_home, may: coming_home home homeward bound_home via}
  - {does: come_home, verbs: come_home, may: coming_home, marks: common}
  - {does: come_home, verbs: come_back, may: coming_home, marks: common returns}
  - {does: come_home, verbs: go_back, may: coming_home, marks: common alone}
  - {does: come_home, verbs: put_back, needs: moved, marks: common alone}
  - {does: come_home, verbs: land alight, needs: home, may: coming_home}
  - {does: go_home, verbs: come_home come_back go_back go fly send head none, needs: home, may: coming_home via}
  - {does: go_home, verbs: put_back, needs: home, may: coming_home via, marks: loose}
  - {does: go_home, verbs: come_home come_back go_back, needs: homeward, may: coming_home}
  - {does: go_home, verbs: come_home come_back go_back go fly, needs: bound_home, may: coming_home}
  - {does: over_home, verbs: come_home come_back go_back put_back go fly send head advance none, needs: over_home, may: travel detour}

  # Staying.
  - {does: hover, verbs: stay, may: begun on_the_spot as_it_is duration onto down_here same_heading}
  - {does: hover, verbs: come_to_rest, may: any here at at_home duration same_height delay, marks: common}
  - {does: hover, verbs: wait, may: any here at at_home as_it_is duration same_height, marks: common calls_off}
  - {does: hover, verbs: come_to_rest wait, needs: altitude, may: any here at duration}
  - {does: hover, verbs: stop, needs: altitude, may: any here at duration, marks: sets doubt}
  - {does: level, verbs: go fly, needs: altitude, marks: guess}
  - {does: hover, verbs: stay wait, needs: target height, may: any duration}
  - {does: hover, verbs: stop, may: any here duration delay, marks: common ends calls_off}
  - {does: hover, verbs: quit, may: any here, moods: request link then noun object stem wish, marks: common ends alone}
  - {does: hover, verbs: go_on keep, needs: hovering, may: any here duration}
  - {does: hover, verbs: stop quit, needs: motion, may: any here}
  - {does: hover, verbs: keep, needs: position, may: any here duration}
  - {does: hover, verbs: keep, needs: here, may: any duration, marks: loose}
  - {does: hover, verbs: keep, needs: as_it_is, may: any duration, marks: loose}
  - {does: hover, verbs: keep, needs: duration, may: any, marks: loose}
  - {does: hover, verbs: stay come_to_rest wait, needs: reached, may: any duration}
  - {does: hover, verbs: remain, needs: duration, may: any here down_here, marks: common loose}
  - {does: hover, verbs: none, needs: halt, may: any duration, marks: calls_off}
  - {does: hover, verbs: none, needs: duration as_it_is, may: any, marks: alone}
  - {does: hover, verbs: rest, needs: duration, may: any here, moods: request link then noun, marks: guess}

  # Up and down.
  - {does: climb, verbs: rise raise, needs: distance, may: climbing vertical, with: {vertical: up}}
  - {does: climb, verbs: sink lower, needs: distance, may: climbing vertical, with: {vertical: down}}
  - {does: climb, verbs: alight, needs: distance, may: climbing vertical, with: {vertical: down}, marks: alights}
  - {does: climb, verbs: gain, needs: height distance, may: climbing, with: {vertical: up}}
  - {does: climb, verbs: lose, needs: height distance, may: climbing, with: {vertical: down}}
  - {does: climb, verbs: go fly send carry shift none, needs: vertical distance, may: climbing}
  - {does: climb, verbs: advance, needs: vertical distance, may: climbing, marks: onward}
  - {does: climb, verbs: do set, needs: height vertical distance, may: climbing, marks: doubt}
  - {does: climb, verbs: rise raise, needs: target, may: climbing vertical, with: {vertical: up}}
  - {does: climb, verbs: sink lower alight, needs: target, may: climbing vertical, with: {vertical: down}}
  - {does: climb, verbs: rise, needs: altitude, may: any here, with: {vertical: up}, marks: loose}
  - {does: climb, verbs: sink alight, needs: altitude, may: any here, with: {vertical: down}, marks: loose}
  - {does: climb, verbs: raise, needs: figure, with: {vertical: up}}
  - {does: climb, verbs: lower, needs: figure, with: {vertical: down}}
  - {does: level, verbs: go fly send carry put_back go_back, needs: height target, may: climbing, marks: prepares}
  - {does: level, verbs: take gain, needs: height target, may: climbing, marks: prepares loose}
  - {does: level, verbs: do set keep, needs: height target, may: climbing, marks: prepares sets}
  - {does: level, verbs: none, needs: height target, may: climbing, marks: prepares readout}
  - {does: level, verbs: keep none, needs: altitude, may: any here at, marks: prepares readout}
  - {does: level, verbs: take, needs: altitude, may: any here at, marks: prepares doubt}
  - {does: land, verbs: lower, needs: ground, may: any here upright straight, marks: doubt}

  # Level flight.
  - {does: move, verbs: go fly send head shift advance none, needs: way distance, may: level_flight sideways}
  - {does: move, verbs: go_back put_back dispatch, needs: way distance, may: level_flight sideways, marks: loose}
  - {does: move, verbs: drift, needs: way distance, may: level_flight sideways, moods: request link then noun stem, marks: last}
  - {does: move, verbs: carry, needs: way distance, may: level_flight, marks: guess}
  - {does: move, verbs: forward, needs: distance, may: level_flight way, with: {way: forward}}
  - {does: move, verbs: straight_on, needs: distance, may: level_flight, with: {way: forward}, marks: onward}
  - {does: move, verbs: straight_on, needs: way distance, may: level_flight, with: {way: forward}}
  - {does: move, verbs: forward straight_on, needs: point distance, may: level_flight, marks: loose}
  - {does: move, verbs: backward, needs: distance, may: level_flight way, with: {way: backward}}
  - {does: move, verbs: retreat, needs: way distance, may: level_flight, with: {way: backward}, marks: retreats}
  - {does: move, verbs: step_back, needs: distance, may: any here from_here straight same_height, with: {way: backward}}
  - {does: move, verbs: step_back, needs: point distance, may: level_flight, marks: guess}
  - {does: move, verbs: advance, needs: distance, may: level_flight, with: {way: forward}, marks: onward}
  - {does: move, verbs: go fly send none, needs: straight distance, may: level_flight, with: {way: forward}, marks: onward}
  - {does: move, verbs: northward, needs: distance, may: level_flight way, with: {way: north}}
  - {does: move, verbs: southward, needs: distance, may: level_flight way, with: {way: south}}
  - {does: move, verbs: eastward, needs: distance, may: level_flight way, with: {way: east}}
  - {does: move, verbs: westward, needs: distance, may: level_flight way, with: {way: west}}
  - {does: slant, verbs: go fly send shift advance rise sink none, needs: slant, may: level_flight distance}

  # To a place.
  - {does: go_to, verbs: go fly send advance forward straight_on go_back come_back visit none, needs: goal, may: travel via origin little ordered somewhere}
  - {does: go_to, verbs: put_back, needs: goal, may: travel via origin little ordered somewhere, marks: parting loose}
  - {does: go_to, verbs: head, needs: goal, may: travel via origin little ordered somewhere, marks: toward}
  - {does: go_to, verbs: go fly send head advance round patrol visit none, needs: goal ordered stop, may: travel via origin whirl}
  - {does: go_to, verbs: round patrol visit, needs: goal ordered stop listed, may: travel via origin whirl}
  - {does: go_to, verbs: go fly send head advance none, needs: goal ordered stop listed, may: travel via origin, marks: doubt}
  - {does: go_to, verbs: round patrol, needs: goal ordered via, may: travel origin listed whirl}
  - {does: go_to, verbs: round patrol visit, needs: aim via, may: travel origin ordered, marks: tours}
  - {does: go_to, verbs: round patrol visit, needs: aim via whirl, may: travel origin ordered, marks: doubt}
  - {does: go_to, verbs: round patrol, needs: aim stop, may: travel ordered whirl, marks: loose}
  - {does: go_to, verbs: head visit, needs: aim, may: travel via, marks: toward}
  - {does: go_to, verbs: go fly send advance forward straight_on, needs: bound_for, may: travel via origin}
  - {does: go_to, verbs: dispatch, needs: goal, may: vehicle, marks: loose whole}
  - {does: go_to, verbs: carry, needs: goal somewhere, may: vehicle}
  - {does: go_to, verbs: carry, needs: goal moved, may: travel via, marks: guess}
  - {does: go_to, verbs: go head, needs: spoken, may: travel via origin little}
  - {does: go_to, verbs: none, needs: spoken via, may: travel}
  - {does: go_to, verbs: none, needs: spoken, marks: guess}
  - {does: go_to, verbs: go fly send head please, needs: towards, may: travel via}
  - {does: go_to, verbs: none, needs: towards, marks: guess}
  - {does: go_to, verbs: go fly send head advance none, needs: lat lon, may: travel coordinates}
  - {does: go_to, verbs: call_at, needs: onto, may: travel, moods: then link, marks: guess}
  - {does: go_to, verbs: call_at, needs: spoken, moods: then link, marks: guess}
  - {does: go_to, verbs: switch_on, needs: onto, may: vehicle, marks: guess}
  - {does: arrive, verbs: arrive, needs: onto, moods: when then}
  - {does: arrive, verbs: arrive, needs: spoken, moods: when then}
  - {does: patrol, verbs: patrol, needs: route, may: begun any laps whirl ordered altitude kept same_height slow same_heading facing watching shooting_each delay}
  - {does: patrol, verbs: round fly go inspect circle, needs: route, may: any laps whirl ordered altitude kept same_height slow same_heading facing watching shooting_each, marks: whole}
  - {does: patrol, verbs: look, needs: route, may: any laps whirl ordered altitude kept slow, marks: guess whole}
  - {does: patrol, verbs: do none, needs: route laps, may: any whirl altitude kept same_height slow same_heading facing watching shooting_each}

  # Turning on the spot.
  - {does: turn, verbs: turn round face aim, needs: side angle, may: turning}
  - {does: turn, verbs: do set look none, needs: side angle, may: turning}
  - {does: turn, verbs: go, needs: side angle, may: turning, marks: guess whole}
  - {does: turn, verbs: switch_on, needs: side angle, may: turning, marks: whole}
  - {does: turn, verbs: set send shift, needs: nose side angle, may: turning, marks: loose}
  - {does: turn, verbs: turn round do none, needs: side turns, may: turning}
  - {does: turn, verbs: turn round do none, needs: side laps here, may: any nose whirl, marks: common}
  - {does: turn, verbs: turn round do none, needs: side laps nose, may: any whirl}
  - {does: turn, verbs: turn round do, needs: side laps whirl, marks: alone}
  - {does: turn, verbs: turn round, needs: side laps, marks: guess}
  - {does: face, verbs: face, needs: point, may: turning}
  - {does: face, verbs: turn, needs: point, may: turning, marks: turns}
  - {does: face, verbs: look, needs: point, may: turning, marks: doubt}
  - {does: face, verbs: aim, needs: point, may: turning, marks: toward}
  - {does: face, verbs: aim do set round put_back take become none, needs: nose point, may: turning, marks: prepares}
  - {does: face, verbs: face aim turn round do set take none, needs: heading, may: turning, marks: prepares}
  - {does: face, verbs: face aim none, needs: stated, may: turning, marks: prepares readout}
  - {does: face, verbs: face aim do set none, needs: nose azimuth, may: turning, marks: prepares}
  - {does: turn, verbs: face aim, needs: behind angle side, may: turning}
  - {does: face, verbs: face, needs: home_sight, may: turning}
  - {does: face, verbs: aim, needs: nose home_sight, may: turning}
  - {does: face, verbs: put_back go_back, needs: heading, may: turning, with: {heading: earlier}}
  - {does: face, verbs: face aim, needs: that, may: turning, with: {that: sight}}
  - {does: face, verbs: face aim, needs: hour, may: turning}
  - {does: face, verbs: face, needs: sight, may: turning}
  - {does: face, verbs: aim, needs: sight, may: turning, marks: toward}
  - {does: face, verbs: look, needs: sight wards, may: turning, marks: loose}
  - {does: face, verbs: turn, needs: sight wards, may: turning, marks: doubt}
  - {does: face, verbs: aim do set turn round none, needs: nose sight, may: turning, marks: prepares}

  # Circling.
  - {does: orbit, verbs: circle round turn fly do none, needs: radius side laps, may: circling centre}
  - {does: orbit, verbs: circle round turn fly do none, needs: radius side laps circled, may: circling}
  - {does: orbit, verbs: circle round fly, needs: radius side rounds, may: circling centre}
  - {does: orbit, verbs: circle round turn fly do none, needs: radius side turns, may: circling centre}
  - {does: orbit, verbs: circle round turn, needs: radius side angle centre, may: circling, marks: loose}
  - {does: orbit, verbs: circle round turn, needs: radius side angle, may: circling, marks: guess}
  - {does: orbit, verbs: draw, needs: radius side laps ring, may: circling centre, marks: loose}
  - {does: orbit, verbs: circle round turn fly do none, needs: diameter side laps, may: circling centre}

  # About a structure.
  - {does: around, verbs: go_round round go fly head, needs: to_face, may: rounding spin flank}
  - {does: around, verbs: none, needs: to_face, may: rounding spin, marks: doubt}
  - {does: around, verbs: go_round, needs: to_side, may: rounding spin flank}
  - {does: around, verbs: round, needs: to_side structure, may: rounding spin, marks: whole}
  - {does: around, verbs: go_round, needs: spin angle, may: rounding}
  - {does: around, verbs: go_round, needs: spin laps, may: rounding, marks: whole}
  - {does: around, verbs: go_round, needs: flank angle, may: rounding, marks: doubt}
  - {does: around, verbs: go_round, needs: spin far_side, may: rounding}
  - {does: around, verbs: go_round, needs: flank far_side, may: rounding, marks: doubt}
  - {does: around, verbs: round go, needs: centre spin angle, may: any gap same_height, marks: loose whole}
  - {does: around, verbs: round go_round go, needs: along spin angle, may: any structure gap same_height, marks: loose whole}
  - {does: standoff, verbs: approach, needs: distance, may: closing_in, with: {range: closer}, marks: common}
  - {does: standoff, verbs: withdraw, needs: distance, may: closing_in away, with: {range: further}, marks: common}
  - {does: standoff, verbs: withdraw, needs: away distance, may: closing_in, with: {range: out_to}, marks: common whole}
  - {does: standoff, verbs: approach, needs: target, may: closing_in away, with: {range: in_to}, marks: common}
  - {does: standoff, verbs: withdraw, needs: target, may: closing_in away, with: {range: back_to}, marks: common}
  - {does: standoff, verbs: narrow, needs: surface distance, may: closing_in, with: {range: closer}, marks: whole}
  - {does: standoff, verbs: widen, needs: surface distance, may: closing_in, with: {range: further}, marks: whole}
  - {does: standoff, verbs: narrow, needs: surface target, may: closing_in away, with: {range: in_to}}
  - {does: standoff, verbs: widen step_back, needs: surface target, may: closing_in away, with: {range: back_to}}
  - {does: standoff, verbs: narrow, needs: distance, may: closing_in, with: {range: closer}, marks: common guess whole}
  - {does: standoff, verbs: widen pull_back, needs: distance, may: closing_in, with: {range: further}, marks: common guess whole}
  - {does: standoff, verbs: do set keep take please, needs: gap, may: closing_in away}
  - {does: standoff, verbs: none, needs: gap, may: closing_in, marks: readout doubt}

  # Jobs.
  - {does: survey, verbs: survey, needs: area, may: surveying within, marks: whole}
  - {does: survey, verbs: survey, needs: area, may: surveying, marks: common}
  - {does: survey, verbs: measure, needs: area, may: surveying, marks: common whole}
  - {does: survey, verbs: none, needs: area kind announced, may: surveying, with: {kind: survey}, marks: guess whole}
  - {does: survey, verbs: redo, needs: area kind, may: surveying, with: {kind: survey}}
  - {does: survey, verbs: do carry_out begin, needs: area kind, may: surveying, with: {kind: survey}, marks: whole}
  - {does: survey, verbs: shoot, needs: area, may: surveying photo below, marks: whole}
  - {does: survey, verbs: shoot take make do fly none, needs: area mapping, may: surveying}
  - {does: inspect, verbs: examine, needs: structure, may: inspecting away, marks: whole}
  - {does: inspect, verbs: examine, needs: structure, may: inspecting, marks: common}
  - {does: inspect, verbs: none, needs: structure kind announced, may: inspecting, with: {kind: inspection}, marks: guess whole}
  - {does: inspect, verbs: redo, needs: structure kind, may: inspecting, with: {kind: inspection}}
  - {does: inspect, verbs: do carry_out begin, needs: structure kind, may: inspecting, with: {kind: inspection}, marks: whole}
  - {does: inspect, verbs: examine, needs: that, may: inspecting, with: {that: structure}}
  - {does: inspect, verbs: shoot, needs: structure face, may: inspecting}
  - {does: inspect, verbs: shoot, needs: structure all_round, may: inspecting, marks: whole}
  - {does: inspect, verbs: shoot, needs: structure gap, may: inspecting}
  - {does: inspect, verbs: shoot none, needs: structure layered, may: inspecting, marks: whole}
  - {does: job, verbs: do carry_out begin go round patrol redo none, needs: job, may: working as_for}
  # After は, 飛ばして means leaving it out.
  - {does: job, verbs: fly send, needs: job, may: working}
  - {does: go_on, verbs: go_on, may: continuing, marks: common also_joins}
  - {does: go_on, verbs: resume, may: continuing, marks: common}
  - {does: go_on, verbs: do carry_out begin go fly send shoot none, needs: rest, may: continuing}
  - {does: go_on, verbs: survey, needs: rest, may: continuing, with: {kind: survey}}
  - {does: go_on, verbs: examine, needs: rest, may: continuing, with: {kind: inspection}}
  - {does: go_on, verbs: patrol, needs: rest, may: continuing, with: {kind: route}}
  - {does: go_on, verbs: omit, may: working stage, with: {skip: one}, marks: common}
  - {does: go_on, verbs: pass_over, needs: stage, may: working, with: {skip: one}}
  - {does: go_on, verbs: go advance none, needs: to_the_next, may: stage, with: {skip: one}, marks: common guess}
  - {does: go_on, verbs: go advance go_on none, needs: skip, may: working stage}

  # What is taught or noted.
  - {does: teach, verbs: register, needs: name, may: addressed spot anew, marks: common}
  - {does: teach, verbs: register save, needs: spot name, may: addressed terse_name anew}
  # 記録して may ask for a note.
  - {does: teach, verbs: log, needs: spot name, may: addressed terse_name, marks: doubt}
  - {does: teach, verbs: none, needs: registering name, may: titled, marks: whole}
  - {does: save_job, verbs: register save, needs: flown name, may: addressed terse_name anew}
  - {does: save_job, verbs: log, needs: flown name, may: addressed terse_name, marks: doubt}
  - {does: save_job, verbs: save, needs: name, may: addressed, marks: common guess whole}
  - {does: forbid, verbs: do set register none, needs: no_fly radius, may: addressed spot from_here here ring name, marks: common}
  - {does: forbid, verbs: lay_down, needs: new_zone radius, may: addressed spot from_here here ring name, marks: common}
  - {does: note, verbs: note, needs: note, may: addressed attached memo}
  - {does: note, verbs: attach none, needs: note memo, may: addressed attached, marks: whole}
  - {does: note, verbs: none, needs: labelled note, marks: whole}
  - {does: note, verbs: log, needs: note, may: addressed attached, marks: whole}

  # The camera.
  - {does: shoot_at_intervals, verbs: shoot snap, needs: interval, may: begun any photo intervals from_here, marks: prepares}
  - {does: shoot_at_intervals, verbs: shoot take do set begin switch_on none, needs: interval intervals, may: any photo from_here, marks: prepares}
  - {does: shoot_at_intervals, verbs: take press none, needs: interval photo, may: any from_here, marks: prepares whole}
  - {does: shoot_at_intervals, verbs: press, needs: interval shutter, may: any from_here, marks: prepares whole}
  - {does: stop_intervals, verbs: stop quit finish, needs: intervals, may: any here}
  - {does: photograph_each, verbs: shoot, needs: each, may: vehicle photo one}
  - {does: photograph_each, verbs: take none, needs: each photo, may: vehicle one}
  - {does: patrol, verbs: shoot, needs: route each, may: vehicle photo one altitude slow, marks: whole}
  - {does: go_to, verbs: shoot, needs: via goal each, may: vehicle photo one slow stop, marks: whole}
  - {does: go_to, verbs: shoot, needs: stop goal each, may: vehicle photo one slow ordered, marks: whole}
  - {does: photograph, verbs: shoot, may: filming below photo view count once from_here}
  - {does: photograph, verbs: take do carry_out none, needs: photo, may: filming view count once from_here}
  - {does: photograph, verbs: snap none, needs: count, may: filming, marks: common}
  - {does: photograph, verbs: take, needs: count, may: filming, marks: guess}
  - {does: photograph, verbs: press none, needs: shutter, may: filming count once}
  - {does: record, verbs: record, may: begun filming video duration from_here, marks: prepares}
  - {does: record, verbs: shoot take roll begin switch_on, needs: video, may: filming duration from_here, marks: prepares}
  - {does: record, verbs: roll, needs: rolling, may: any here, marks: prepares loose}
  - {does: record, verbs: begin, needs: shooting, may: any here}
  - {does: stop_recording, verbs: stop finish, needs: video, may: any here at delay}
  - {does: stop_recording, verbs: quit, needs: video, may: any here at delay, marks: calls_off}
  - {does: stop_recording, verbs: stop quit finish, needs: shooting, may: any here}
  - {does: stop_recording, verbs: stop, needs: camera, marks: guess}
  - {does: tilt, verbs: aim face do set keep put_back none, needs: camera pitch, may: on_the_spot, marks: prepares}
  - {does: tilt, verbs: tilt, needs: camera pitch, may: on_the_spot, marks: prepares shifts}
  - {does: tilt, verbs: look, needs: camera pitch, may: on_the_spot, marks: prepares doubt}
  - {does: tilt, verbs: do keep none, needs: camera tilt tilted, may: on_the_spot from_level, marks: prepares}
  - {does: tilt, verbs: aim face tilt turn send set, needs: camera tilt tilted, may: on_the_spot from_level, marks: prepares shifts}
  - {does: tilt, verbs: lower, needs: camera tilted, may: on_the_spot tilt, with: {tilt: down}, marks: prepares by_angle}
  - {does: tilt, verbs: raise, needs: camera tilted, may: on_the_spot tilt, with: {tilt: up}, marks: prepares by_angle}
  - {does: tilt, verbs: lower raise, needs: camera pitch, may: on_the_spot, marks: prepares guess}

  # Follow-ups and references.
  - {does: again, verbs: repeat, may: vehicle again that_plan}
  - {does: again, verbs: do none, needs: again, may: vehicle that_plan}
  - {does: again, verbs: do please, needs: that_plan, may: vehicle}
  - {does: take_route, verbs: go fly advance head do none, needs: offered, may: vehicle}
  - {does: take_route, verbs: go fly advance head, needs: detour, may: vehicle}
  - {does: take_route, verbs: go fly, needs: thus, may: vehicle}
  - {does: take_route, verbs: detour, may: vehicle}
  - {does: move, verbs: put_back go_back, needs: distance, may: any overshot way, with: {way: opposite}}
  - {does: climb, verbs: put_back go_back, needs: distance, may: any overshot height vertical, with: {vertical: opposite}}
  - {does: turn, verbs: put_back go_back, needs: angle, may: any overshot nose side, with: {side: opposite}}
  - {does: tilt, verbs: put_back go_back, needs: tilted, may: any overshot camera tilt, with: {tilt: opposite}, marks: by_angle}
  - {does: tilt, verbs: tilt aim send do none, needs: tilted tilt, may: camera, with: {tilt: last}, marks: by_angle}
  - {does: tilt, verbs: tilt aim send do none, needs: tilted tilt, may: camera, with: {tilt: opposite}, marks: by_angle}
  - {does: tilt, verbs: tilt aim none, needs: tilted tilt, marks: by_angle of_the_camera}
  - {does: tilt, verbs: lower, needs: tilted, may: tilt, with: {tilt: down}, marks: by_angle of_the_camera}
  - {does: tilt, verbs: raise, needs: tilted, may: tilt, with: {tilt: up}, marks: by_angle of_the_camera}
  - {does: tilt, verbs: lift, needs: tilted, may: camera from_here, with: {tilt: up}, marks: by_angle of_the_camera}
  - {does: level, verbs: raise lower rise sink alight, needs: height target, may: climbing, with: {target: earlier}, marks: guess}
  - {does: go_to, verbs: go fly send head advance go_back come_back put_back none, needs: back, may: travel detour}
  - {does: go_to, verbs: go fly send head go_back please, needs: that, may: travel detour, with: {that: goal}}
  - {does: go_to, verbs: none, needs: that, may: travel detour, with: {that: goal}, marks: doubt}
  - {does: land, verbs: land alight, needs: that, may: any, with: {that: onto}}
  - {does: orbit, verbs: circle round turn fly do none, needs: radius side laps that, may: circling, with: {that: centre}}
  - {does: go_to, verbs: go fly send head advance go_back none, needs: goal detour, may: travel}
  - {does: go_to, verbs: go fly send head advance go_back none, needs: goal beside offset, may: travel detour}
  - {does: go_to, verbs: go fly send head advance go_back none, needs: goal over, may: vehicle speed slow detour}
  - {does: go_to, verbs: go fly send head advance go_back none, needs: northing, may: travel detour southward easting westward}
  - {does: go_to, verbs: go fly send head advance go_back none, needs: easting, may: travel detour westward}

  # An answer to the open question, which grammar/answers.py joins to it. It is tried only while one is open.
  - does: answer
    verbs: none
    may: >-
      answered amends chosen little way vertical side tilt point heading sight distance target altitude stated height angle turns tilted goal spoken route radius laps rounds speed
      area within mapping gsd overlap sidelap both_laps spacing course structure face gap layered bottom top every spin interval

  # What moves nothing.
  - {does: query, verbs: tell, needs: sensor, may: any subject now left how_long unit asking describing at}
  - {does: query, verbs: bring_up, needs: sensor, may: any subject now left how_long unit asking describing, marks: alone}
  - {does: query, verbs: tell, needs: unit, may: any subject now left how_long asking describing}
  - {does: query, verbs: none, needs: sensor asking, may: any subject now left how_long unit describing}
  - {does: query, verbs: none, needs: unit, may: any subject now left how_long asking describing}
  - {does: query, verbs: none, needs: sensor, may: now, marks: alone}
  - {does: plan_route, verbs: tell bring_up plan, needs: goal path, may: any from_here asking stay_put}
  - {does: plan_route, verbs: none, needs: goal path asking, may: any from_here stay_put}
  - {does: limit, verbs: do set limit keep none, needs: limited most cap, may: any lasting never, marks: prepares}
  - {does: limit, verbs: limit, needs: limited most, may: any lasting, marks: prepares loose bounds}
  - {does: limit, verbs: lower raise, needs: limited target cap, may: any lasting, marks: prepares sets loose}
  - {does: limit, verbs: do set limit keep none, needs: fastest cap, may: any paced lasting never, marks: prepares}
  - {does: limit, verbs: limit, needs: fastest, may: any paced lasting, marks: prepares}
  - {does: limit, verbs: lower raise, needs: paced capped_at cap, may: any lasting, marks: prepares}

  # Standing rules.
  - {does: rule, verbs: return_home come_home come_back, needs: watched level sign, may: falling_back, with: {fallback: RTH}}
  - {does: rule, verbs: go_back put_back, needs: watched level sign, may: falling_back, with: {fallback: RTH, watched: battery}}
  - {does: rule, verbs: go_back put_back go fly head none, needs: watched level sign home, may: vehicle automatic standing, with: {fallback: RTH}}
  - {does: rule, verbs: land, needs: watched level sign, may: vehicle here down_here automatic standing, with: {fallback: LAND}}
  - {does: rule, verbs: stay come_to_rest wait stop, needs: watched level sign, may: vehicle here automatic standing, with: {fallback: HOVER}}
