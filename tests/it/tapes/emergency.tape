# An emergency on the Linux console. The test plays the office and the link between the parts.

# part: a note on the job in hand
Wait+Screen /Door/
Enter Wait+Screen /\[t Travel\]/
Type "n" Wait+Screen /Note for the office/
Type "Gasket is torn at the hinge" Wait+Screen /at the hinge/

# part: the emergency has come, and the typing never stopped
Wait+Screen /!! (URGENT|EMERGENCY)/
Type ", order one." Wait+Screen /order one/
Down Enter Wait+Screen /(?s)You.*confirmed/
Type "N" Wait+Screen /(?s)No cooling.*4 Mill Lane.*Accept/
Right Enter Wait+Screen /Documents/
Type "a" Wait+Screen /(?i)accepted/
Type "n" Wait+Screen /Note for the office/
Type "Who has the roof key?" Wait+Screen /roof key/
Down Enter Wait+Screen /Instructions/
Type "m" Wait+Screen /confirmed *\n \| Who has the roof key/

# part: the office has answered
Type "y" Wait+Screen /(?si)roof key\?.*office.*\| The night porter has it/
Escape Wait+Screen /wiring.png - 30 kB - on this device/
Type "h" Wait+Screen /Fan 2 is noisy/
Enter Wait+Screen /Supply voltage/
Escape Escape Wait+Screen /wiring.png/

# part: the link is down
Type "y" Wait+Screen /offline/
Type "b" Wait+Screen /From the office/
Enter Wait+Screen /(?s)wiring.png.*:::::.*zoom in/
Type "+" Wait+Screen /2x/
Type "+" Left 6 Up 6 Wait+Screen /(?s)4x.*%=/
Escape Escape Wait+Screen /Instructions/
Type "h" Wait+Screen /Fan 2 is noisy/
Enter Wait+Screen /(?s)Supply voltage \(V\) +403.*Water in.* 12.5.*Water out.* 7.25.*offline/
Ctrl+C
