# A day on the Linux console, with arrows, Enter, Esc and plain keys. The test plays the office
# between the parts.

# part: offline
# The chiller: travel, work, readings, a photo and a signature. Completed.
Wait+Screen /(?s)Chiller.*Door.*Pump.*offline/
Enter Wait+Screen /\[t Travel\]/
Enter Wait+Screen /\[s Start work\]/
Enter Wait+Screen /\[r Report\]/
Enter Wait+Screen /Outcome/
Left Enter Enter Wait+Screen /Phase to phase/
Type "402" Enter Wait+Screen /402[ #|]*\n.*Water in.*\n.*a number/
Type "12,5" Enter Wait+Screen /12.5[ #|]*\n.*Water out.*\n.*a number/
Type "7" Enter Wait+Screen /1 o Good/
Right Right Enter Wait+Screen /1 o Yes/
Type "2" Wait+Screen /Cleaned the coil/
Type "1" Wait+Screen /\[x\] Cleaned the coil/
Enter Right Wait+Screen /Attach a file/
Type "coil" Enter Wait+Screen /coil.jpg \(/
Down Down Wait+Screen /What you found/
Type "Cleaned the condenser." Down 2 Right Wait+Screen /Add a part/
Type "Jubilee clip" Wait+Screen /Add "Jubilee clip"/ Down
Enter Wait+Screen /How many/
Type "2" Enter Wait+Screen /2 x Jubilee clip/
Down 3 Right Wait+Screen /For the customer/
Enter Wait+Screen /of the person signing/
Type "A. Porter" Enter Wait+Screen /Signed by A. Porter/
Down 2 Enter Wait+Screen /Ready to submit/
Enter Wait+Screen /(?s)Saved on this device - waiting to sync.*Back to the list/
Enter Wait+Screen /1 Jobs/

# The door: needs a return visit. Meanwhile the office cancels it.
Down Enter Wait+Screen /Door.*\n.*scheduled/
Type "r" Wait+Screen /Outcome/
Right Enter Right Wait+Screen /Attach a file/
Type "door" Enter Wait+Screen /door.jpg \(/
Down Down Wait+Screen /What you found/
Type "The gasket is on order." Down 6 Enter Wait+Screen /(?s)Ready to submit.*Needs return/
Enter Wait+Screen /Back to the list/
Enter Wait+Screen /1 Jobs/

# A neighbour asks for a visit: a new contact, and a follow-up for it.
Type "3" Wait+Screen /n new/
Type "n" Wait+Screen /New contact/
Type "Corner Cafe" Down Type "555 0199" Down 3 Enter Wait+Screen /> +Corner Cafe.*waiting/
Type "f" Wait+Screen /for Corner Cafe/
Type "Quote for a freezer" Down 5 Enter Wait+Screen /(?s)New - Quote for a freezer.*waiting to sync/
Escape Wait+Screen /1 Jobs/
Type "2" Wait+Screen /On its way/

# part: the link is back
Type "y" Wait+Screen /(?s)Needs you.*conflict +Report.*Finished/
Enter Wait+Screen /(?s)What you sent.*What the server says now.*gasket.*\[Leave it\]/
Enter Wait+Screen /1 in review/

# part: the office has accepted it
Type "y" Wait+Screen /confirmed +Accepted by the office/
Escape Wait+Screen /Nothing waiting/
Type "1" Wait+Screen /Pump/

# part: offline again, and the office has withdrawn access by mistake
# The pump: nobody in.
Type "/" Wait+Screen /Search/
Type "pump" Wait+Screen /Search pump/ Down
Enter Wait+Screen /Start work/
Type "r" Wait+Screen /Outcome/
Right 2 Enter Wait+Screen /Why could you not get in/
Type "Nobody in." Down 6 Enter Wait+Screen /(?s)Ready to submit.*No access/
Enter Wait+Screen /Saved on this device - waiting to sync/

# part: the link is back, and the report is rejected
Wait+Screen /(?s)rejected.*\[v See why\]/
Enter Wait+Screen /(?s)You do not have the right.*\[c Correct\]/

# part: the office has given it back
Enter Wait+Screen /Correction/
Down 2 Type " Left a card." Down 6 Enter Wait+Screen /(?s)Ready to submit.*Left a card/
Enter Wait+Screen /(?s)Report confirmed by the server.*Nothing waiting/
Type "q"
