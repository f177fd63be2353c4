# A round has seen its table. With the captures and names that follow, it can be played again.
Scene scene
string profile
string sweep         # chosen, all or none
string ask           # best or all
uint32 seed          # of this round's ties and checks
uint32[<=1] wanted   # the object that a person picked, if one did
