# A week of Amara's, with Bo beside her on Wednesday. Lines that begin with "#>" set the clocks, choose
# the terminal, and sync it. The van starts with 20 m of pipe, 8 filters and 1 belt.

#> Mon 08:00
#> sync
# A two-day job. Attendance 4:00 + 4:00, travel 0:30, work 3:30 + 4:00.
Type "Hi" Wait+Screen /Clocked in since 08:00.*waiting/
Type "1/Pipework" Enter Type "t"
#> Mon 08:30
Type "s" Escape
#> Mon 12:00
Type "Hb" Wait+Screen /On a break since 12:00/
#> sync, losing a reply
#> Mon 12:30
Type "i1" Enter Wait+Screen /Resume work/ Type "s" Escape
#> Mon 16:30
Type "Hc" Wait+Screen /(?s)Clocked out.*Today +8 h 00 +30 min +7 h 30 ↑/
#> sync

#> Tue 08:00
# Its second day, and its one report. Attendance 8:00, travel 0:30, work 3:00, and 7.5 m of pipe.
Type "i1" Enter Type "t"
#> Tue 08:30
Type "s"
#> Tue 11:30
Type "r1" Enter 3 Space Type "pipe$RUN" Enter Wait+Screen /How much, in m/ Type "7.5" Enter
Ctrl+R Wait+Screen /(?s)Ready to submit.*work 10 h 30 · travel 1 h 00/ Enter
Type "Cpipework$RUN@example.com" Enter Escape
# Six units in one visit. Travel 0:20, work 4:00, and 6 filters.
Type "/Rooftop" Enter Type "t"
#> Tue 11:50
Type "s"
#> Tue 15:50
Type "r1" Wait+Screen /RT-1/
Enter 2 Type "400" Enter Type "11" Enter Type "7" Enter Type "12" Enter 2
Enter 2 Type "400" Enter Type "12" Enter Type "7" Enter Type "12" Enter 2
Enter 2 Type "400" Enter Type "13" Enter Type "7" Enter Type "12" Enter 2
Enter 2 Type "400" Enter Type "14" Enter Type "7" Enter Type "12" Enter 2
Enter 2 Type "400" Enter Type "15" Enter Type "7" Enter Type "12" Enter 2
Enter 2 Type "400" Enter Type "16" Enter Type "7" Enter Type "12" Enter 2
Down 3 Space Type "filter$RUN" Enter Type "6" Enter
Ctrl+R Wait+Screen /Ready to submit/ Enter
Type "Crooftop$RUN@example.com" Enter Escape
#> Tue 16:00
Type "Hc"
#> sync, losing a reply

#> Wed 08:00
# A crew. Both work 4:00, and only Amara reports. Bo's attendance is 4:15.
Type "i"
#> as bo
#> sync
Type "Hi1/Lift" Enter Wait+Screen /writes the report/
#> Wed 08:15
Type "s"
#> as amara
Type "1/Lift" Enter Type "s"
#> Wed 12:15
Type "r1" Ctrl+R Wait+Screen /Ready to submit/ Enter Escape
#> sync
#> as bo
Escape Type "Hc"
#> sync
#> as amara
#> Wed 13:00
# The door, as she first reports it: work 1:00, and 2 filters. Attendance 8:00.
Type "/Door" Enter Type "s"
#> Wed 14:00
Type "r1" Enter 3 Space Type "filter$RUN" Enter Type "2" Enter Ctrl+R Enter
Type "Cdoor$RUN@example.com" Enter Escape
#> Wed 16:00
Type "Hc"
#> sync
Type "V" Wait+Screen /filter\S+ +0 / Escape

#> Thu 08:00
# With no signal all day, she amends it: work 1:15, on Wednesday, and 1 filter.
Type "ig" Down Enter Type "G" Enter Wait+Screen /in your report/
Right Enter Wait+Screen /Amendment/
Down 5 Type "-" Down Space Backspace 2 Type "75" Enter 2
Ctrl+R Wait+Screen /(?s)Was: 2.*Now: 1.*Was: 60 min.*Now: 75 min/ Enter Escape
#> no signal
Wait+Screen /(?s)unconfirmed +1 h 15.*Wed[^\n]*5 h 15 ↑/
#> Thu 16:15
# She goes home at 17:30, and leaves the timer on and herself clocked in. Attendance 9:30, work 1:15.
Type "1/Pump" Enter Type "s" Escape
#> no signal

#> Fri 08:00
Type "H" Wait+Screen /(?s)Left running\? Attendance.*Left running\? Work/
Type "i" Wait+Screen /Did you forget to clock out/ Type "17:30" Enter
Wait+Screen /(?s)Was the timer left on.*15 h 45/ Type "17:30" Enter
# The pump took 2 belts, and the office knows of 1. Attendance 4:00.
Type "1" Enter Type "r1" Enter 3 Space Type "belt$RUN" Wait+Screen /1 in the van/ Enter Type "2" Enter
Ctrl+R Wait+Screen /(?s)Ready to submit.*work 1 h 15/ Enter
Type "Cpump$RUN@example.com" Enter Escape
#> Fri 12:00
Type "Hc"
#> sync, losing a reply
Wait+Screen /Week +37 h 30 +1 h 20 +21 h 00/
